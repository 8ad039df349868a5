// Tells the reader how far to trust what a widget shows.
exactbook.Status = class {
  // Most answers come sooner than this, and need no word.
  static PATIENCE_MS = 400;

  constructor(root) {
    this.root = root;
    this.line = root.querySelector(".widget-status");
    this.notice = root.querySelector(".widget-notice");
    this.message = root.querySelector(".widget-veil span");
  }

  get busy() {
    return this.root.getAttribute("aria-busy") === "true";
  }

  get veil() {
    return this.root.dataset.veil;
  }

  get state() {
    return this.root.dataset.state;
  }

  set state(name) {
    this.root.dataset.state = name;
    this.line.textContent = { loading: "Starting Python…", live: "Live" }[name] ?? "";
  }

  // The controls are newer than the view.
  behind() {
    this.root.setAttribute("aria-busy", "true");
    this.timer ??= setInterval(() => {
      if (exactbook.python.isSolving()) this.cover("solving", "Solving…");
      else this.cover("waiting", "Waiting for Python…");
    }, this.constructor.PATIENCE_MS);
  }

  stopped() {
    if (this.state === "loading") this.state = "static";
    this.stuck("Stopped.");
    this.announce("Stopped.");
  }

  broken(reason) {
    const what = this.state === "live" ? "stopped working" : "could not start";
    const news = `Python ${what}: ${reason}. The result below was worked out before.`;
    if (this.state !== "error") this.tell(news, "retry");
    this.state = "error";
    if (this.busy) this.stuck("Python is not running.");
  }

  // The controls are newer than the view, and no answer is on its way.
  stuck(why) {
    this.settle(true, "stale", `${why} What is shown is for earlier settings.`);
  }

  current(problem) {
    this.settle(false, problem && "problem", problem);
  }

  settle(busy, kind, text) {
    clearInterval(this.timer);
    this.timer = null;
    this.root.setAttribute("aria-busy", busy);
    this.cover(kind, text);
  }

  cover(kind, text) {
    this.root.dataset.veil = kind ?? "";
    this.message.textContent = text ?? "";
  }

  tell(text, offer = this.state === "error" && "retry") {
    this.notice.hidden = false;
    this.notice.querySelector("span").textContent = text;
    for (const button of this.notice.querySelectorAll("button")) {
      button.hidden = button.dataset.do !== offer;
    }
    exactbook.announce(text);
  }

  // The offer to try again stays for as long as it is needed.
  dismiss() {
    if (this.state === "error") return;
    if (this.notice.contains(document.activeElement)) {
      this.root.tabIndex = -1;
      this.root.focus({ preventScroll: true });
    }
    this.notice.hidden = true;
  }

  // Only the last of a quick run of results is worth hearing.
  announce(text) {
    clearTimeout(this.speech);
    this.speech = setTimeout(() => exactbook.announce(text), this.constructor.PATIENCE_MS);
  }
};
