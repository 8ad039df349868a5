// Hosts any widget: carries the reader's edits to Python, and its HTML back to the page.
(() => {
  const { fields, python } = exactbook;
  const LAST_STEP = -1;
  const OPENING_STEP = null;

  class Widget {
    edits = []; // made by the reader, and not yet sent
    sent = []; // on their way to Python
    turn = 0; // goes up when the state is replaced, which voids the answer on its way
    moves = 0; // goes up when the reader steps

    tools = {
      stop: () => python.stop(),
      retry: () => python.retry(),
      reset: () => this.reset(),
      undo: () => this.undoReset(),
      link: () => this.keeper.copyLink(),
      download: (filename) => this.download(filename),
    };

    constructor(root) {
      const find = (selector) => root.querySelector(selector);
      this.root = root;
      this.built = JSON.parse(find(":scope > script").textContent);
      this.controls = find(".widget-controls");
      this.view = find(".widget-view");
      this.builtHtml = { controls: this.controls.innerHTML, view: this.view.innerHTML };
      this.status = new exactbook.Status(root);
      this.keeper = new exactbook.Keeper(this);
      this.stepper = new exactbook.Stepper(
        find(".widget-stepper"),
        () => this.stepped(),
        () => this.status.busy,
      );

      fields.listen(find("form"), this.edited.bind(this), (why) => this.status.tell(why));
      root.addEventListener("click", ({ target }) => {
        const button = target.closest("[data-do]");
        this.tools[button?.dataset.do]?.(button.value);
      });
      addEventListener("python-retry", () => this.resume());

      find("fieldset").disabled = false;
      this.status.state = "loading";
      this.stepper.show(this.built.steps, this.built.step);
      this.keeper.start();
    }

    changes() {
      const { parameters } = this.built;
      return Object.entries(this.parameters).filter(([name, text]) => text !== parameters[name]);
    }

    isAsBuilt() {
      return !this.edits.length && !this.sent.length && !this.changes().length;
    }

    work() {
      const edits = [...this.sent, ...this.edits].filter((it) => !it.once);
      return { parameters: Object.fromEntries(this.changes()), edits };
    }

    // Start again from the built settings, but for `parameters`. `vet` sees Python's first reply
    // to them, and may replace the state again.
    replace(parameters, { step = OPENING_STEP, edits = [], vet } = {}) {
      this.turn++;
      this.parameters = { ...this.built.parameters, ...parameters };
      const addressed = this.keeper.addressed.filter((it) => !(it.name in parameters));
      // Saved work may come from someone else's file, and must not press Run.
      const typed = edits.filter((it) => !this.built.buttons.includes(it.name.split("/")[0]));
      this.edits = [...addressed, ...typed];
      Object.assign(this, { sent: [], step, vet, touched: false });
      this.stepper.pause();
      if (this.isAsBuilt() && step === OPENING_STEP) {
        this.stepper.show(this.built.steps, this.built.step);
        if (this.turn > 1) this.draw(this.builtHtml);
        this.status.current();
        if (this.status.state === "live") return;
      } else {
        const restored = this.changes().map(([name, value]) => ({ name, value }));
        fields.fill(this.root, [...restored, ...this.edits]);
        this.draw({});
        this.status.behind();
      }
      this.refresh();
    }

    reset() {
      this.cleared = this.built.remembered && !this.isAsBuilt() && this.work();
      if (this.status.veil === "solving") python.stop();
      this.keeper.clear();
      this.replace({});
      this.status.dismiss();
      if (this.cleared) this.status.tell("Your work here has been cleared.", "undo");
      else this.status.announce("The figure is back at its usual settings.");
    }

    undoReset() {
      this.status.dismiss();
      this.keeper.open(this.cleared);
      this.keeper.save();
    }

    edited(edit, field) {
      // A field's newer text replaces its older, so that dragging builds no queue.
      const since = this.edits.findLastIndex((it) => it.once);
      this.edits = this.edits.filter((it, at) => at <= since || it.name !== edit.name);
      this.edits.push(edit);
      if (this.built.restarts.includes(edit.name.split("/")[0])) this.step = OPENING_STEP;
      Object.assign(this, { touched: true, vet: null });
      this.stepper.pause();
      this.status.dismiss();
      this.keeper.save();
      if (edit.quiet) {
        for (const element of [field, this.root]) element.toggleAttribute("data-edited", true);
      } else {
        this.status.behind();
        this.refresh();
      }
    }

    stepped() {
      const { step, last, isPlaying } = this.stepper;
      // A reader at the end stays at the end, however many steps other settings take.
      this.step = step === last ? LAST_STEP : step;
      this.moves++;
      const frame = this.isAsBuilt() && this.built.frames[step];
      if (frame) {
        this.draw({ view: frame.view });
        this.status.current();
        if (!isPlaying) this.status.announce(frame.summary);
      } else {
        this.isAwaited = !isPlaying;
        this.status.behind();
        this.refresh();
      }
    }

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
        while (this.wanted) await this.ask();
      } catch (error) {
        this.failed(error);
      } finally {
        this.asking = false;
      }
    }

    async ask() {
      let turn, moves, reply;
      try {
        reply = await python.ask(() => {
          const request = this.request({ step: this.step });
          [turn, moves] = [this.turn, this.moves];
          Object.assign(this, { sent: this.edits, edits: [], wanted: false });
          return request;
        });
      } catch (error) {
        // A reset stops a long solve, and that needs no word.
        if (turn === this.turn || !(error instanceof python.Stopped)) throw error;
      }
      if (turn === this.turn) this.vet?.(reply);
      if (turn === this.turn) this.receive(reply, moves !== this.moves);
    }

    receive(reply, hasStepped) {
      const problem = reply.problem ?? reply.failure;
      this.vet = null;
      if (reply.failure) this.takeBack();
      else Object.assign(this, { parameters: reply.parameters, sent: [] });
      if (reply.steps) this.stepper.show(reply.steps, hasStepped ? this.stepper.step : reply.step);
      this.draw(hasStepped ? { controls: reply.controls } : reply);
      this.status.state = "live";
      if (this.wanted) return;
      this.status.current(problem);
      if (this.touched) this.keeper.save();
      if (this.touched || this.isAwaited) this.status.announce(problem ?? reply.summary);
      this.touched = this.isAwaited = false;
    }

    draw({ controls, view }) {
      const unsent = new Set(this.edits.map((it) => it.name));
      if (controls !== undefined) fields.morph(this.controls, controls, unsent);
      if (view !== undefined) fields.morph(this.view, view, unsent);
      const hasQuietEdit = this.edits.some((it) => it.quiet);
      this.root.toggleAttribute("data-edited", hasQuietEdit);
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
      if (error instanceof python.Stopped) this.status.stopped();
      else this.status.broken(error.message);
    }

    resume() {
      if (this.status.state !== "error") return;
      this.status.state = "loading";
      this.status.dismiss();
      if (this.status.busy) this.status.behind();
      this.refresh();
    }

    async download(filename) {
      try {
        const { text, failure } = await python.ask(() => this.request({ download: filename }));
        if (failure) this.status.tell(`There is nothing to download. ${failure}`);
        else exactbook.download(`${this.root.id}-${filename}`, text);
      } catch (error) {
        if (!(error instanceof python.Stopped)) this.status.broken(error.message);
      }
    }
  }

  for (const root of document.querySelectorAll("[data-widget]")) new Widget(root);
})();
