// Where a widget's state comes from and goes to: the page's address, links, and saved work.
exactbook.Keeper = class {
  static DAMAGED_LINK = "This link is damaged, so the figure has opened without it.";
  static DAMAGED_WORK = "Your saved work no longer fits this figure, so it has opened without it.";

  constructor(widget) {
    this.widget = widget;
    this.id = widget.root.id;
    const query = new URLSearchParams(location.search);
    this.addressed = widget.built.inAddress
      .filter((name) => query.has(name))
      .map((name) => ({ name, value: query.get(name) }));
    // Answers to one seed's problems are kept apart from another's.
    this.key = `widget:${this.id}${this.addressed.map((it) => `?${it.name}=${it.value}`).join("")}`;
  }

  start() {
    const { remembered } = this.widget.built;
    addEventListener("hashchange", () => this.openLink());
    if (remembered) exactbook.store.watch(this.key, () => this.open(this.saved()));
    this.open(exactbook.link.isFor(this.id) ? {} : this.saved());
    this.openLink();
  }

  saved() {
    return (this.widget.built.remembered && exactbook.store.read(this.key)) || {};
  }

  save() {
    exactbook.link.forget(this.id);
    if (this.widget.built.remembered) exactbook.store.write(this.key, this.widget.work());
  }

  clear() {
    exactbook.link.forget(this.id);
    if (this.widget.built.remembered) exactbook.store.remove(this.key);
  }

  open({ parameters = {}, edits = [] }) {
    const giveUp = () => this.giveUp({}, this.constructor.DAMAGED_WORK);
    try {
      this.widget.replace(parameters, { edits, vet: (reply) => reply.failure && giveUp() });
    } catch {
      giveUp();
    }
  }

  async openLink() {
    if (!exactbook.link.isFor(this.id)) return;
    this.widget.root.scrollIntoView();
    const giveUp = () => this.giveUp(this.saved(), this.constructor.DAMAGED_LINK);
    try {
      const { linked } = this.widget.built;
      const { parameters, step } = await exactbook.link.read(this.id, linked);
      // What a link cannot hold, such as the reader's code, stays as the reader left it.
      const { parameters: own = {}, edits = [] } = this.saved();
      const isUnlinked = (name) => !linked.includes(name.split("/")[0]);
      const kept = Object.fromEntries(Object.entries(own).filter(([name]) => isUnlinked(name)));
      this.widget.replace(
        { ...kept, ...parameters },
        {
          step,
          edits: edits.filter((it) => isUnlinked(it.name)),
          vet: (reply) => (reply.problem || reply.failure) && giveUp(),
        },
      );
    } catch {
      giveUp();
    }
  }

  giveUp(instead, why) {
    this.open(instead);
    this.widget.status.tell(why);
  }

  async copyLink() {
    const { built, parameters, status, stepper } = this.widget;
    if (status.veil === "problem" || status.busy) {
      return status.tell("A link can be made once the figure shows an answer.");
    }
    const linked = Object.fromEntries(built.linked.map((name) => [name, parameters[name]]));
    const address = await exactbook.link.write(this.id, { parameters: linked, step: stepper.step });
    history.replaceState(history.state, "", address);
    try {
      await navigator.clipboard.writeText(address);
      status.tell("The link is copied, and in the address bar.");
    } catch {
      status.tell("The link is in the address bar.");
    }
  }
};
