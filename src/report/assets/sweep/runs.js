// The table of flights, and the command for any one of them.

const RUNS_A_PAGE = 20;

class RunTable {
  constructor(data, design) {
    Object.assign(this, { data, design, page: 0, order: { column: 0, sign: 1 } });
    const metricColumns = data.metrics.map(({ column }, i) =>
      ({ name: column, of: (row) => row.metrics[i], format: amount }));
    this.columns = [
      { name: "run", of: ({ run }) => run },
      ...design.varied.map((key) =>
        ({ name: key.key, of: ({ run }) => design.labelIn(design.settingOf(run), key) })),
      { name: "seed", of: ({ run }) => design.seedOf(run) },
      { name: "outcome", of: ({ outcome, error }) => (error ? `${outcome}: ${error}` : outcome) },
      ...metricColumns.filter(({ name }) => name !== "arrived"),
    ];
    const outcomes = Object.entries(data.summary.outcomes);
    const names = outcomes.map(([name, number]) => `${name} (${quantity(number, 0)})`);
    offer(byId("outcome"), ["Every outcome", ...names], (index) => {
      this.rows =
        data.rows.filter(({ outcome }) => index === 0 || outcome === outcomes[index - 1][0]);
      this.#sort();
    });
    byId("run").max = data.summary.runs - 1;
    byId("run").addEventListener("input", () => this.#showCommand());
    byId("previous").addEventListener("click", () => this.#showPage(this.page - 1));
    byId("next").addEventListener("click", () => this.#showPage(this.page + 1));
    byId("copy").addEventListener("click", () => {
      getSelection().selectAllChildren(byId("command"));
      document.execCommand("copy");  // navigator.clipboard is absent on a page served without TLS
    });
    this.#showCommand();
  }

  pick(run) {
    byId("run").value = run;
    this.#showCommand();
    const place = this.rows.findIndex((row) => row.run === run);
    if (place >= 0) this.#showPage(Math.floor(place / RUNS_A_PAGE));
    byId("command").scrollIntoView({ block: "nearest" });
  }

  #showCommand() {
    const input = byId("run");
    const isRun = input.value !== "" && input.validity.valid;
    byId("command").textContent = isRun
      ? this.design.commandFor(input.valueAsNumber)
      : `# Runs go from 0 to ${input.max}.`;
    for (const row of byId("runs").querySelectorAll("[data-run]")) {
      row.setAttribute("aria-current", row.dataset.run === input.value);
    }
  }

  #sort() {
    const { of } = this.columns[this.order.column];
    const compare = (a, b) => (Number.isNaN(a - b) ? String(a).localeCompare(b) : a - b);
    this.rows.sort((a, b) => this.order.sign * compare(of(a), of(b)) || a.run - b.run);
    this.#showPage(0);
  }

  #heading({ name }, column) {
    const { order } = this;
    const arrow = order.column !== column ? "" : order.sign > 0 ? " ↑" : " ↓";
    const button = html("button", { type: "button" }, name + arrow);
    button.addEventListener("click", () => {
      this.order = { column, sign: order.column === column ? -order.sign : 1 };
      this.#sort();
    });
    return html("th", {}, button);
  }

  #row(row) {
    const hasArrived = row.metrics[this.data.metrics.findIndex((m) => m.column === "arrived")];
    const cells = this.columns.map(({ name, of, format = String }) =>
      tableCell("td", format(of(row)),
        name === "outcome" && !hasArrived ? { class: "bad" } : {}));
    return pickableRow(cells, () => this.pick(row.run), { "data-run": row.run });
  }

  #showPage(page) {
    this.page = page;
    const first = page * RUNS_A_PAGE;
    const shown = this.rows.slice(first, first + RUNS_A_PAGE);
    byId("previous").disabled = page === 0;
    byId("next").disabled = first + shown.length === this.rows.length;
    const isSample = this.data.rows.length < this.data.summary.runs;
    byId("runs-caption").textContent =
      `${Math.min(first + 1, this.rows.length)}–${first + shown.length} ` +
      `of ${counted(this.rows.length, "row")}. ` +
      (isSample
        ? "This is a sample; type the run of any row of results.csv above."
        : "Choose one for its command.");
    byId("runs").replaceChildren(
      html("tr", {}, ...this.columns.map((column, i) => this.#heading(column, i))),
      ...shown.map((row) => this.#row(row)));
    this.#showCommand();
  }
}
