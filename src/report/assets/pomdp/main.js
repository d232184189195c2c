// What each command's page says. A figure is [name, value, detail].

const ENDINGS = {
  converged: ["good", "Solved"],
  settled: ["good", "Solved: the value has stopped rising"],
  time_limit: ["caution", "The best policy found in the time"],
  memory_limit: ["caution", "The best policy found within the memory limit"],
};

const sizeFigure = ({ states, actions, observations }) =>
  ["States", quantity(states, 0), `${actions} actions, ${observations} observations`];

function solvePage(data) {
  const { summary, progress } = data;
  const column = (key) => progress.map((point) => point[key]);
  const isBound = summary.method === "qmdp" && summary.lower_bound < summary.upper_bound;
  return {
    verdict: isBound ? ["caution", "Approximated by QMDP"] : ENDINGS[summary.ending],
    figures: [
      ["Value", significant(summary.value, 6), `${summary.values}, from the start`],
      ["Gap", significant(summary.upper_bound - summary.lower_bound, 2), "to the optimum, at most"],
      ["Vectors", quantity(summary.vectors, 0), `${quantity(summary.backups, 0)} backups`],
      ["Time", quantity(summary.solve_ms, 0, "ms"), summary.method],
      sizeFigure(summary),
      ["Discount", plain(summary.discount),
        summary.horizon ? `${summary.horizon} steps` : "for ever"],
    ],
    panels: [
      policyPanel(data),
      beliefPanel(data, "Beliefs", "A simulated run of policy.alpha, with its actions below"),
      progress.length > 0 && chartPanel("curve", {
        title: "The search", x: column("ms"), xUnit: "ms", format: (value) => significant(value, 6),
        series: [
          { name: "policy", colour: "blue", values: column("value") },
          { name: "bound on the optimum", colour: "slate", values: column("bound") },
        ],
      }),
    ],
  };
}

function learnPage(data) {
  const { summary, curve, names } = data;
  const { held_out: heldOut } = summary;
  const axis = { x: curve.map(({ steps }) => steps / 1000), xUnit: "k" };
  const ranked = (share) => curve.map(({ scores }) =>
    [...scores].sort((a, b) => a - b)[Math.round(share * (scores.length - 1))] -
    summary.log_likelihood);
  const bestEnd = summary.values === "cost" ? 0 : 1;
  const fits = heldOut && heldOut.log_likelihood >= heldOut.true_log_likelihood - 0.005;
  const verdict = fits
    ? ["good", "Learned a model that predicts as well as the true one"]
    : ["caution", "Learned a model that predicts worse than the true one"];
  return {
    verdict: heldOut ? verdict : [summary.notes.length ? "caution" : "good", "Learned a model"],
    figures: [
      ["Value", significant(summary.value), `${summary.values}, by QMDP; optimistic`],
      ["Log-likelihood", quantity((heldOut ?? summary).log_likelihood, 4),
        heldOut ? `held out; true model ${quantity(heldOut.true_log_likelihood, 4)}` : "a step"],
      heldOut && [`Mean ${summary.values}`, significant(heldOut.mean_per_step),
        `true model ${significant(heldOut.true_mean_per_step)}`],
      ["Steps", quantity(summary.steps, 0), `${summary.method}, ${summary.starts} starts`],
      ["Time", quantity(summary.learn_ms, 0, "ms"), "in this run"],
      sizeFigure(summary),
    ],
    panels: [
      chartPanel("curve", {
        ...axis, title: "Log-likelihood of a step",
        caption: "Of the starts, less the best one’s at the end, against steps",
        series: [["best", 1], ["median", 0.5], ["worst", 0]].map(([name, share], i) =>
          ({ name, colour: colourOf(i), values: ranked(share) })),
      }),
      chartPanel("values", {
        ...axis, title: "Value of each state", caption: "The best action’s Q, against steps",
        series: names.states.slice(0, COLOURS.length).map((name, s) => ({
          name, colour: colourOf(s),
          values: curve.map(({ q }) => extent(q.map((row) => row[s]))[bestEnd]),
        })),
      }),
      policyPanel(data),
      beliefPanel(data, "Beliefs", "The last steps through the learned model, with their actions"),
    ],
    tables: [table("Q values", names.actions, names.states, summary.q, significant)],
  };
}

function riskPage(data) {
  const { summary, curve, names } = data;
  const shares = (caption, rows, values) =>
    table(caption, rows, [""], values.map((x) => [x]), (x) => quantity(100 * x, 1, "%"));
  return {
    verdict: ["good", summary.exact ? "Solved exactly" : "Solved on a grid"],
    figures: [
      ["Value", significant(summary.value, 6),
        `certain ${summary.values} of ${summary.horizon} steps`],
      ["Criterion", significant(summary.criterion, 6), "E exp(cost / γ)"],
      ["γ", plain(summary.gamma), `exploration ${significant(summary.exploration)}`],
      [`Mean ${summary.values}`, significant(summary.mean_per_step),
        `window of ${summary.window} steps`],
      ["Vectors", quantity(summary.vectors, 0), "for the first step"],
      sizeFigure(summary),
    ],
    panels: [
      policyPanel(data),
      beliefPanel(data, "Information state", "Beliefs weighted by past cost, in a simulated run"),
      curve.length > 0 && chartPanel("curve", {
        title: "Greatest error of the estimate", caption: "Against steps",
        x: curve.map(({ steps }) => steps / 1000), xUnit: "k",
        series: ["transition", "emission"].map((name, i) =>
          ({ name, colour: colourOf(i), values: curve.map(({ errors }) => errors[name]) })),
      }),
    ],
    tables: [
      shares("Time in each state", names.states, summary.state_shares),
      shares("Actions taken", names.actions, summary.action_shares),
    ],
  };
}

function showPage(data) {
  const { title, command, summary } = data;
  const page = { solve: solvePage, learn: learnPage, risk: riskPage }[command](data);
  const tables = [...(page.tables ?? []), ...modelTables(data)];
  const [tone, verdict] = page.verdict;
  showOpening({ title, tone, verdict, figures: page.figures.filter(Boolean), notes: summary.notes });
  byId("panels").append(...page.panels.filter(Boolean));
  byId("tables").append(...tables);
  byId("tables").hidden = tables.length === 0;
  byId("settings").textContent = `berth pomdp ${command}`;
}

showPage(pageData());
