// Hosts any widget: carries the reader's edits to Python, and its HTML back to the page.
(() => {
  const { fields, link, python, store } = exactbook;
  const DAMAGED_LINK = "This link is damaged, so the figure has opened without it.";
  const DAMAGED_WORK = "Your saved work no longer fits this figure, so it shows its usual settings.";

  class Widget {
    edits = []; // made by the reader, and not yet sent
    sent = []; // on their way to Python
    turn = 0; // goes up when the state is replaced, which voids the answer on its way
    moves = 0; // goes up when the reader steps

    constructor(root) {
      const find = (selector) => root.querySelector(selector);
      this.root = root;
      this.built = JSON.parse(find(":scope > script").textContent);
      this.controls = find(".widget-controls");
      this.view = find(".widget-view");
      this.builtHtml = { controls: this.controls.innerHTML, view: this.view.innerHTML };
      this.status = new exactbook.Status(root);
      this.stepper = new exactbook.Stepper(
        find(".widget-stepper"),
        () => this.stepped(),
        () => this.status.busy,
      );
      const query = new URLSearchParams(location.search);
      this.addressed = this.built.inAddress
        .filter((name) => query.has(name))
        .map((name) => ({ name, value: query.get(name) }));
      this.key = `widget:${root.id}${this.addressed.map((it) => `?${it.name}=${it.value}`).join("")}`;

      fields.listen(find("form"), this.edited.bind(this), (why) => this.status.tell(why));
      root.addEventListener("click", ({ target }) => {
        const button = target.closest("[data-do]");
        this.tools[button?.dataset.do]?.(button.value);
      });
      addEventListener("python-retry", () => this.resume());
      addEventListener("hashchange", () => this.openLink());
      if (this.built.remembered) store.watch(this.key, () => this.open(this.saved()));

      find("fieldset").disabled = false;
      this.status.state("loading");
      this.replace({}, null);
      if (link.isFor(root.id)) this.openLink();
      else if (this.built.remembered) this.open(this.saved());
    }

    tools = {
      stop: () => python.stop(),
      retry: () => python.retry(),
      reset: () => this.reset(),
      undo: () => this.undo(),
      link: () => this.copyLink(),
      download: (filename) => this.download(filename),
    };

    // The state

    changes() {
      const { parameters } = this.built;
      return Object.entries(this.parameters).filter(([name, text]) => text !== parameters[name]);
    }

    isAsBuilt() {
      return !this.edits.length && !this.sent.length && !this.changes().length;
    }

    // Start again from the built settings, but for `parameters`. If Python then cannot use
    // those, `onUnusable` is given its reply and says whether it has dealt with that.
    replace(parameters, step, { edits = [], onUnusable } = {}) {
      this.turn++;
      this.parameters = { ...this.built.parameters, ...parameters };
      this.edits = [...this.addressed.filter((it) => !(it.name in parameters)), ...edits];
      this.sent = [];
      this.step = step;
      this.onUnusable = onUnusable;
      this.stepper.pause();
      if (this.isAsBuilt() && step === null) {
        const { steps, step: opening } = this.built;
        this.step = opening && opening === steps.length - 1 ? -1 : opening;
        this.stepper.show(steps, opening);
        if (this.turn > 1) this.draw(this.builtHtml);
        this.status.current();
        if (this.root.dataset.state === "live") return;
      } else {
        const restored = this.changes().map(([name, value]) => ({ name, value }));
        fields.fill(this.root, [...restored, ...this.edits]);
        this.draw({});
        this.status.behind();
      }
      this.refresh();
    }

    reset() {
      link.forget(this.root.id);
      const before = this.built.remembered && !this.isAsBuilt() && this.work();
      if (this.built.remembered) store.remove(this.key);
      if (this.status.veil === "solving") python.stop();
      if (this.root.dataset.state !== "error") this.status.tell("");
      this.replace({}, null);
      if (!before) return this.status.announce("The figure is back at its usual settings.");
      this.undo = () => (this.status.tell(""), this.open(before), this.save());
      this.status.tell("Your work here has been cleared.", "undo");
    }

    edited(edit, field) {
      // A field's newer text replaces its older, so that dragging builds no queue.
      const since = this.edits.findLastIndex((it) => it.once);
      this.edits = this.edits.filter((it, at) => at <= since || it.name !== edit.name);
      this.edits.push(edit);
      if (this.built.restarts.includes(edit.name.split("/")[0])) this.step = null;
      this.touched = true;
      this.onUnusable = null;
      this.stepper.pause();
      link.forget(this.root.id);
      this.save();
      if (edit.quiet) return void (field.dataset.edited = this.root.dataset.edited = "");
      if (this.root.dataset.state !== "error") this.status.tell("");
      this.status.behind();
      this.refresh();
    }

    stepped() {
      const { step, last, timer: playing } = this.stepper;
      // A reader at the end stays at the end, however many steps other settings take.
      this.step = step === last ? -1 : step;
      this.moves++;
      this.touched = !playing;
      const frame = this.isAsBuilt() && this.built.frames[step];
      if (!frame) return this.status.behind(), this.refresh();
      this.draw({ view: frame.view });
      this.status.current();
      if (!playing) this.status.announce(frame.summary);
    }

    // Python

    request(extra) {
      const { widget } = this.built;
      const edits = this.edits.map((it) => [it.name, it.value]);
      return { widget, id: this.root.id, parameters: this.parameters, edits, ...extra };
    }

    async refresh() {
      this.wanted = true;
      if (this.asking) return;
      this.asking = true;
      try {
        await afterFirstPaint;
        while (this.wanted) await this.ask();
      } catch (error) {
        this.failed(error);
      } finally {
        this.asking = false;
      }
    }

    async ask() {
      let turn, moves;
      const reply = await python.ask(() => {
        const request = this.request({ step: this.step });
        [turn, moves, this.wanted] = [this.turn, this.moves, false];
        [this.sent, this.edits] = [this.edits, []];
        return request;
      }).catch((error) => {
        if (turn === this.turn || !(error instanceof python.Stopped)) throw error;
      });
      if (turn !== this.turn) return;
      const onUnusable = this.onUnusable;
      this.onUnusable = null;
      if (onUnusable?.(reply)) return;
      this.receive(reply, moves !== this.moves);
    }

    receive(reply, hasStepped) {
      const problem = reply.problem ?? reply.failure;
      if (reply.failure) this.takeBack();
      else [this.parameters, this.sent] = [reply.parameters, []];
      if (reply.steps) this.stepper.show(reply.steps, hasStepped ? this.stepper.step : reply.step);
      this.draw(hasStepped ? { controls: reply.controls } : reply);
      this.status.state("live");
      if (this.wanted) return;
      this.status.current(problem);
      if (!this.touched) return;
      this.touched = false;
      this.save();
      this.status.announce(problem ?? reply.summary);
    }

    draw({ controls, view }) {
      const unsent = new Set(this.edits.map((it) => it.name));
      if (controls !== undefined) fields.morph(this.controls, controls, unsent);
      if (view !== undefined) fields.morph(this.view, view, unsent);
      this.root.toggleAttribute("data-edited", this.edits.some((it) => it.quiet));
      this.root.dispatchEvent(new Event("widget-updated", { bubbles: true }));
    }

    // What was typed stays to be sent again; what was pressed does not.
    takeBack() {
      this.edits = [...this.sent.filter((it) => !it.once), ...this.edits];
      this.sent = [];
    }

    failed(error) {
      this.takeBack();
      this.stepper.pause();
      if (error instanceof python.Stopped) {
        if (this.root.dataset.state === "loading") this.status.state("static");
        this.status.announce("Stopped.");
        return this.status.stuck("Stopped.");
      }
      const what = this.root.dataset.state === "live" ? "stopped working" : "could not start";
      if (this.root.dataset.state !== "error") {
        const advice = "The result below was worked out before.";
        this.status.tell(`Python ${what}: ${error.message}. ${advice}`, "retry");
      }
      this.status.state("error");
      if (this.status.busy) this.status.stuck("Python is not running.");
    }

    resume() {
      if (this.root.dataset.state !== "error") return;
      this.status.tell("");
      this.status.state("loading");
      if (this.status.busy) this.status.behind();
      this.refresh();
    }

    async download(filename) {
      try {
        const { text, failure } = await python.ask(() => this.request({ download: filename }));
        if (failure) this.status.tell(`There is nothing to download. ${failure}`);
        else exactbook.download(`${this.root.id}-${filename}`, text);
      } catch (error) {
        this.failed(error);
      }
    }

    // Links and saved work

    async copyLink() {
      if (this.status.veil === "problem" || this.status.busy) {
        return this.status.tell("A link can be made once the figure shows an answer.");
      }
      const linked = this.built.linked.map((name) => [name, this.parameters[name]]);
      const state = { parameters: Object.fromEntries(linked), step: this.stepper.step };
      const address = await link.write(this.root.id, state);
      history.replaceState(history.state, "", address);
      const copied = await navigator.clipboard?.writeText(address).then(() => true, () => false);
      this.status.tell(`The link is ${copied ? "copied, and " : ""}in the address bar.`);
    }

    async openLink() {
      if (!link.isFor(this.root.id)) return;
      this.root.scrollIntoView();
      const giveUp = () => (this.open(this.saved()), this.status.tell(DAMAGED_LINK), true);
      try {
        const { linked } = this.built;
        const { parameters, step } = await link.read(this.root.id, linked);
        // What a link cannot hold, such as the reader's code, stays as the reader left it.
        const { parameters: own = {}, edits = [] } = this.saved();
        const isUnlinked = (name) => !linked.includes(name.split("/")[0]);
        const kept = Object.entries(own).filter(([name]) => isUnlinked(name));
        this.replace({ ...Object.fromEntries(kept), ...parameters }, step, {
          edits: edits.filter((it) => isUnlinked(it.name)),
          onUnusable: (reply) => (reply.problem || reply.failure) && giveUp(),
        });
      } catch {
        giveUp();
      }
    }

    work() {
      const edits = [...this.sent, ...this.edits].filter((it) => !it.once);
      return { parameters: Object.fromEntries(this.changes()), edits };
    }

    save() {
      if (this.built.remembered) store.write(this.key, this.work());
    }

    saved() {
      return (this.built.remembered && store.read(this.key)) || {};
    }

    open({ parameters = {}, edits = [] }) {
      const giveUp = () => (this.replace({}, null), this.status.tell(DAMAGED_WORK), true);
      try {
        this.touched = false;
        this.replace(parameters, null, { edits, onUnusable: (reply) => reply.failure && giveUp() });
      } catch {
        giveUp();
      }
    }
  }

  const afterFirstPaint = new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  for (const root of document.querySelectorAll("[data-widget]")) new Widget(root);
})();
