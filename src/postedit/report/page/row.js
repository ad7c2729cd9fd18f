// One segment's row. The active row also shows its buttons, refused proposals and neighbours.

const ISSUES_WHEN_IDLE = 4;
const ISSUES_WHEN_ACTIVE = 100;

function renderRow(segment, active) {
  const verdict = verdictOf(segment);
  const context = active && review.withContext;
  const row = make(
    "article.row",
    {
      tabindex: active ? 0 : -1,
      "data-id": segment.id,
      "data-index": segment.index,
      "aria-current": active ? "true" : null,
      "aria-label": printable(
        `Segment ${segment.name}, ${verdict ?? segment.status}, ${counted(segment.issues.length, "issue")}`,
      ),
      "aria-describedby": active ? "active-source active-target active-issues" : null,
    },
    context && neighbourLine(segment, -1),
    make(
      "div.cells",
      {},
      placeCell(segment, verdict),
      make(
        "div.source",
        { id: active ? "active-source" : null },
        spoken("Source: "),
        sourceBlock(segment),
        noteLine(segment),
      ),
      make(
        "div.target",
        { id: active ? "active-target" : null },
        spoken("Target: "),
        targetBlock(segment),
        active && workbench(segment),
      ),
      make("div.issues", { id: active ? "active-issues" : null }, issueList(segment, active)),
    ),
    context && neighbourLine(segment, 1),
  );
  row.classList.toggle("decided", Boolean(verdict));
  if (segment.rank) row.dataset.rank = segment.rank;
  return row;
}

function placeCell(segment, verdict) {
  const file = printable(segment.file.path ?? "");
  const state = verdict ?? segment.status;
  const style = state.replace(" ", "-");
  return make(
    "div.place",
    {},
    make(
      "bdi.number",
      { title: segment.line ? `${file}:${segment.line}` : file },
      printable(shortened(segment.name, 40)),
    ),
    make(`span.state.${style}`, {}, sign(style), state),
    segment.lock !== state &&
      segment.lock &&
      make("span.state.locked", {}, sign("locked"), segment.lock),
    job.files.length > 1 &&
      make("bdi.small.file", { title: file }, printable(fileName(segment.file))),
  );
}

function spansIn(segment, field, text) {
  // What a fix removed shows as a change, and the words around it are no longer in doubt.
  const isGone = (issue) =>
    issue.repaired && field === "mt" && targetOf(segment) === segment.proposal;
  const issues = segment.issues.filter(
    (issue, position) =>
      issue.field === field && !isGone(issue) && !isFalseAlarm(segment, position),
  );
  return spansOf(text, issues);
}

function sourceBlock(segment) {
  return textBlock(segment, "src", underlined(segment.src, spansIn(segment, "src", segment.src)));
}

function targetBlock(segment, text = targetOf(segment)) {
  const inNewText =
    text === segment.mt
      ? NONE
      : spansIn(segment, text === segment.proposal ? "proposal" : null, text);
  return textBlock(
    segment,
    "mt",
    tracked(segment.mt, text, spansIn(segment, "mt", segment.mt), inNewText),
  );
}

function noteLine(segment) {
  return (
    segment.note && make("p.small.note", { dir: "auto" }, printable(shortened(segment.note, 400)))
  );
}

/** The neighbour in the document, unless it is the next row anyway. */
function neighbourLine(segment, step) {
  const other = neighbour(segment, step);
  if (!other || queue.list[grid.position + step] === other) return null;
  const cell = (side, text) =>
    make("div", {}, textBlock(other, side, inline(shortened(text, 400))));
  return make(
    "div.cells.neighbour",
    {},
    make(
      "div.place",
      {},
      make(
        "bdi",
        {},
        spoken(step < 0 ? "Before: " : "After: "),
        printable(shortened(other.name, 40)),
      ),
    ),
    cell("src", other.src),
    cell("mt", targetOf(other)),
    make(
      "div",
      {},
      actionButton(step < 0 ? "↑ Segment before" : "↓ Segment after", "reveal", {
        value: other.index,
        style: "link",
      }),
    ),
  );
}

function issueList(segment, active) {
  const listed = segment.issues.slice(
    0,
    active || grid.printing ? ISSUES_WHEN_ACTIVE : ISSUES_WHEN_IDLE,
  );
  const unlisted = segment.issues.length - listed.length;
  const isNew = (reason) => !segment.issues.some((issue) => reason.includes(issue.message));
  const remark = (text) => make("p.small", { dir: "auto" }, printable(text));
  return [
    segment.error &&
      make("p.problem", {}, make("b", {}, "Not finished: "), printable(segment.error)),
    listed.length &&
      make(
        "ul",
        {},
        listed.map((issue, position) => issueItem(segment, issue, position, active)),
      ),
    unlisted && remark(`and ${grouped(unlisted)} more`),
    ...segment.reasons.filter(isNew).map((reason) => remark(`Why it changed: ${reason}`)),
    !active &&
      segment.refused.length &&
      remark(counted(segment.refused.length, "refused proposal")),
  ];
}

function issueItem(segment, issue, position, active) {
  const dismissed = isFalseAlarm(segment, position);
  const origin =
    issue.origin + (issue.confidence !== null ? ` ${Math.round(issue.confidence * 100)}%` : "");
  const repaired = issue.repaired && targetOf(segment) === segment.proposal;
  const key = position < 9 ? String(position + 1) : undefined;
  return make(
    dismissed ? "li.dismissed" : "li",
    {},
    make(
      "div.heading",
      {},
      make(`span.severity.${issue.severity}`, {}, sign(issue.severity), issue.severity),
      make("b", { title: `MQM: ${job.categories[issue.kind]}` }, issue.kind),
      make("span.small", { title: issue.check }, origin, issue.afterEdit && ", in the fix"),
      repaired && make("span.state.accepted", {}, sign("accepted"), "repaired"),
      dismissed && !active && make("span.small", {}, "false alarm"),
      active &&
        (segment.issues.length > 1 || dismissed) &&
        actionButton("False alarm", "toggleAlarm", {
          key,
          value: position,
          style: "link",
          "aria-pressed": dismissed,
        }),
    ),
    make(
      "p",
      {},
      segment.issues.length > 1 &&
        issue.quote &&
        make("bdi.quote", { lang: writing(segment, issue.side).lang }, inline(issue.quote)),
      make("bdi", {}, printable(issue.message)),
    ),
  );
}

function workbench(segment) {
  if (editor.segment === segment) return editor.element;
  const proposed = segment.proposal !== null;
  const repetitions = segment.toRead ? repetitionsOf(segment).length : 0;
  return make(
    "div.workbench",
    {},
    proposed &&
      !segment.written &&
      make("p.small", {}, "A suggested repair, not yet verified or written."),
    make(
      "div.buttons",
      {},
      segment.status !== "skipped" &&
        actionButton(proposed ? "Accept" : "Keep", "accept", {
          key: "A",
          style: proposed && "primary",
        }),
      proposed && actionButton("Reject", "reject", { key: "R" }),
      !segment.lock && actionButton("Edit", "edit", { key: "E" }),
      segment.issues.length &&
        actionButton(segment.issues.length > 1 ? "All false alarms" : "False alarm", "falseAlarm", {
          key: "F",
        }),
      decisions.bySegment.has(segment) &&
        actionButton("Reopen", "reopen", { key: "X", style: "link" }),
    ),
    repetitions &&
      make(
        "label.small",
        {},
        make("input", {
          type: "checkbox",
          "data-action": "togglePropagation",
          checked: review.propagate ? "" : null,
        }),
        ` Decide its ${counted(repetitions, "repetition")} alike`,
      ),
    segment.refused.map((refused, position) =>
      make(
        "div.refused",
        {},
        make(
          "p.small",
          {},
          make("b", {}, "Refused proposal: "),
          make("bdi", {}, printable(refused.reason)),
        ),
        textBlock(segment, "mt", tracked(segment.mt, refused.output)),
        !segment.lock &&
          actionButton("Take it", "take", { key: position ? undefined : "T", value: position }),
      ),
    ),
  );
}
