// Tells the reader how far to trust what a widget shows.
exactbook.Status = class {
  // Most answers come sooner than this, and need no word.
  static PATIENCE_MS = 400;

  constructor(root) {
    this.root = root;
    this.line = root.querySelector(".widget-status");
    this.notice = root.querySelector(".widget-notice");
    this.veil = root.querySelector(".widget-veil span");
  }

  get busy() {
    return this.root.getAttribute("aria-busy") === "true";
  }

  state(name) {
    this.root.dataset.state = name;
    this.line.textContent = { loading: "Starting Python…", live: "Live" }[name] ?? "";
  }

  // The controls are newer than the view.
  behind() {
    this.root.setAttribute("aria-busy", "true");
    this.timer ??= setTimeout(() => {
      const live = this.root.dataset.state === "live";
      this.cover(live ? "solving" : "waiting", live ? "Solving…" : "Waiting for Python…");
    }, this.constructor.PATIENCE_MS);
  }

  // The controls are newer than the view, and no answer is on its way.
  stuck(why) {
    this.settle(true, "stale", `${why} What is shown is for earlier settings.`);
  }

  current(problem) {
    this.settle(false, problem && "problem", problem);
  }

  settle(busy, kind, text) {
    clearTimeout(this.timer);
    this.timer = null;
    this.root.setAttribute("aria-busy", busy);
    this.cover(kind, text);
  }

  cover(kind, text) {
    this.root.dataset.veil = kind ?? "";
    this.veil.textContent = text ?? "";
  }

  tell(text, { retry = false } = {}) {
    this.notice.hidden = !text;
    this.notice.querySelector("span").textContent = text;
    this.notice.querySelector("button").hidden = !retry;
    if (text) exactbook.announce(text);
  }

  // Only the last of a quick run of results is worth hearing.
  announce(text) {
    clearTimeout(this.speech);
    this.speech = setTimeout(() => exactbook.announce(text), this.constructor.PATIENCE_MS);
  }
};
