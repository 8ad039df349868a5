// Back, next, play and the slider between a trace's steps.
exactbook.Stepper = class {
  static PLAY_MS = 800;

  constructor(element, onMove, isBusy) {
    Object.assign(this, { element, onMove, isBusy, timer: null });
    const button = (name) => element.querySelector(`[data-do="${name}"]`);
    [this.back, this.next, this.play] = ["back", "next", "play"].map(button);
    this.slider = element.querySelector("input");
    this.back.onclick = () => this.choose(this.step - 1);
    this.next.onclick = () => this.choose(this.step + 1);
    this.slider.oninput = () => this.choose(this.slider.valueAsNumber);
    this.play.onclick = () => (this.isPlaying ? this.pause() : this.start());
  }

  get last() {
    return Math.max(0, this.labels.length - 1);
  }

  get isPlaying() {
    return this.timer !== null;
  }

  show(labels, step) {
    this.labels = labels;
    this.step = Math.min(step, this.last);
    const label = labels[this.step] ?? "";
    this.element.hidden = !labels.length;
    this.slider.max = this.last;
    this.slider.value = this.step;
    this.slider.setAttribute("aria-valuetext", label);
    this.element.querySelector(".widget-step").textContent = label;
    // Not `disabled`, which would throw away the focus at either end.
    this.back.setAttribute("aria-disabled", this.step === 0);
    this.next.setAttribute("aria-disabled", this.step === this.last);
  }

  choose(step) {
    this.pause();
    this.move(step);
  }

  move(step) {
    if (step < 0 || step > this.last || step === this.step) return;
    this.show(this.labels, step);
    this.onMove();
  }

  start() {
    this.play.textContent = "Pause";
    this.timer = setInterval(() => {
      if (this.isBusy()) return;
      if (this.step + 1 >= this.last) this.pause();
      this.move(this.step + 1);
    }, this.constructor.PLAY_MS);
    this.move(this.step === this.last ? 0 : this.step + 1);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.play.textContent = "Play";
  }
};
