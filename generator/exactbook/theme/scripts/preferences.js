// Light or dark, and fractions or decimals, for the whole site.
(() => {
  const { storage } = exactbook;
  const html = document.documentElement;
  const darkSystem = matchMedia("(prefers-color-scheme: dark)");
  const CHOICES = { theme: ["system", "light", "dark"], numbers: ["fractions", "decimals"] };

  const systemTheme = () => (darkSystem.matches ? "dark" : "light");

  function chosen(name) {
    const value = storage.read("", name);
    return CHOICES[name].includes(value) ? value : CHOICES[name][0];
  }

  function apply() {
    html.dataset.theme = chosen("theme") === "system" ? systemTheme() : chosen("theme");
    html.dataset.numbers = chosen("numbers");
    const themeSwitch = document.querySelector(".theme-switch");
    themeSwitch?.setAttribute("aria-pressed", html.dataset.theme === "dark");
    for (const button of document.querySelectorAll(".numbers-switch button")) {
      button.setAttribute("aria-pressed", button.value === html.dataset.numbers);
    }
  }

  function choose(name, value) {
    storage.write("", name, value);
    apply();
  }

  // Where each file has a store of its own, the choices travel from page to page in the address.
  function receive() {
    const url = new URL(location.href);
    for (const name of Object.keys(CHOICES)) {
      const value = url.searchParams.get(name);
      if (!CHOICES[name].includes(value)) continue;
      storage.write("", name, value);
      url.searchParams.delete(name);
    }
    if (url.href !== location.href) history.replaceState(history.state, "", url);
  }

  function send(event) {
    const link = event.target.closest("a[href]");
    if (link?.protocol !== "file:" || !link.pathname.endsWith(".html")) return;
    if (link.pathname === location.pathname) return;
    const url = new URL(link.href);
    for (const name of Object.keys(CHOICES)) {
      if (storage.read("", name)) url.searchParams.set(name, chosen(name));
    }
    link.href = url;
  }

  if (storage.perFile) {
    receive();
    addEventListener("click", send);
  }
  apply();
  darkSystem.addEventListener("change", apply);
  storage.watch(apply);

  exactbook.whenParsed(() => {
    apply();
    document.querySelector(".theme-switch")?.addEventListener("click", () => {
      const theme = html.dataset.theme === "dark" ? "light" : "dark";
      // Switching back to what the system has is the way to follow the system again.
      choose("theme", theme === systemTheme() ? "system" : theme);
    });
    for (const button of document.querySelectorAll(".numbers-switch button")) {
      button.addEventListener("click", () => choose("numbers", button.value));
    }
  });
})();
