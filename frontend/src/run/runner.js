// A live run: starting and stopping it, and passing what it does to the console and the stepper.

import { byId, quiet } from "../dom.js";
import { showDiagnostic, showNotice } from "../frame/notices.js";
import { inPageTerms, lineLink, message } from "../panes/messages.js";
import { call } from "../server/api.js";
import { meaning } from "../server/translator.js";
import { Console } from "./console.js";
import { Stepper } from "./stepper.js";
import { showTable } from "./table.js";

const STATES = { finished: "Finished", stopped: "Stopped", failed: "Stopped by an error" };
const TOO_LARGE = "Its files hold more than 1 MB, so what it wrote to them is not kept.";

export class Runner {
  #page;
  #console = new Console((keys) => this.#press(keys));
  #stepper = new Stepper(() => this.#show());
  /** The last run, while it is of the program as it stands. */
  #run = null;

  /** `page.request` gives the translation on show and the program's fields, once they are known. */
  constructor(page) {
    this.#page = page;
    byId("run").onclick = ({ detail }) => detail > 1 || this.start();
    byId("step").onclick = () => {
      if (this.#run?.isOver && this.#run.isAtFront) this.#stepper.reset();
      this.step(1);
    };
    byId("stop").onclick = () => this.#stop();
  }

  get isStepping() {
    return this.#stepper.isOn;
  }

  /** For another program. */
  clear() {
    this.#abandon();
    this.#console.reset();
    showTable(null);
    byId("no-run").hidden = false;
    this.#showState("");
  }

  /** What is on show stays, marked as old. */
  outdate(words = "From before your last change") {
    if (!this.#run) return;
    this.#abandon();
    this.#console.show({ ending: [...byId("ending").children] });
    this.#showState(words, true);
  }

  /** Tests, or their mend, may put another program on show for the same text. */
  follow(translation) {
    const run = this.#run;
    if (run?.id && translation.cpp && meaning(translation) !== run.meaning)
      this.outdate("From another version");
  }

  step(count) {
    if (!this.isStepping) this.start({ stepping: true, pausesAtOnce: true });
    else this.#stepper.move(count);
  }

  /** With a `test`, it has that input and those files, and leaves the program's own as they are. */
  async start({ stepping = this.#page.editors.breakpoints.size > 0, pausesAtOnce, test } = {}) {
    this.clear();
    const run = (this.#run = { request: new AbortController(), state: "Starting…", test });
    byId("no-run").hidden = true;
    if (!stepping || this.#page.tries.current === "tests") this.#page.tries.show("console");
    this.#show();
    const { translation, fields } = (await this.#page.request()) ?? {};
    if (run !== this.#run || run.isOver) return;
    if (!translation) return this.#end(run, {});
    this.#page.onMistake(null);
    if (!translation.ok && !translation.tests?.length) return this.#end(run, translation);
    if (stepping) {
      this.#stepper.begin(() => this.#breakpoints(run), pausesAtOnce);
      this.#page.sides.show("variables");
    }
    Object.assign(run, { files: fields.files, meaning: meaning(translation) });
    const given = test && { input: test.input, files: test.files ?? {} };
    const body = {
      ...fields,
      ...given,
      program: translation.program,
      read: !translation.reader,
      stepping,
    };
    const onProgress = (news) => this.#hear(run, news);
    const answer = await call("live", body, { signal: run.request.signal, onProgress });
    if (run === this.#run) this.#end(run, answer);
  }

  /** One on a line that runs nothing, such as ENDIF, would never stop the program. */
  #breakpoints({ lines }) {
    const { editors } = this.#page;
    const said = (lines?.length ? editors.settleBreakpoints(lines) : []).map(({ from, to }) =>
      to
        ? `Line ${from} runs nothing, so its breakpoint has moved to line ${to}.`
        : `Nothing runs on line ${from} or after it, so its breakpoint has been removed.`,
    );
    if (said.length) showNotice(said.join(" "));
    return editors.breakpoints;
  }

  #hear(run, news) {
    const { progress } = news;
    if (run !== this.#run) return;
    if (progress === "waiting") run.state = "Waiting for other runs to end";
    if (progress === "started") {
      if (!news.is_kept) run.meaning = meaning(this.#page.onTranslatedAgain());
      Object.assign(run, { id: news.run, lines: news.lines, state: "Running" });
    }
    if (progress === "output" || progress === "input") this.#console.add(news);
    if (progress === "asking") Object.assign(run, { isAsking: true, line: news.line });
    if (progress === "trace") {
      showTable(news.table);
      this.#stepper.add(news);
    }
    // Output may come far faster than it can be drawn.
    run.frame ??= requestAnimationFrame(() => {
      run.frame = undefined;
      if (run === this.#run) this.#show();
    });
  }

  #end(run, answer) {
    const { status, mistake, files } = answer;
    const hasRun = "mistake" in answer;
    const said = (each) => message(inPageTerms(each), lineLink(this.#page.editors, each.line));
    Object.assign(run, {
      isOver: true,
      isAsking: false,
      mistake,
      state: hasRun ? STATES[status] : "",
    });
    if (hasRun) {
      const isSilent = this.#console.isEmpty && status === "finished";
      run.ending = mistake
        ? [said(mistake)]
        : isSilent
          ? [quiet("The program printed nothing.")]
          : [];
      if (files === null) run.ending.push(quiet(TOO_LARGE));
      this.#stepper.end();
      if (files && !run.test) this.#page.onFiles(run.files, files);
    } else {
      const errors = answer.diagnostics?.filter(({ severity }) => severity === "error") ?? [];
      if (status === "empty") run.ending = [quiet("There is nothing to run yet.")];
      else if (answer.isUnreachable) run.ending = [quiet("The workbench cannot be reached.")];
      else if (run.request.signal.aborted) run.state = STATES.stopped;
      else
        run.ending = [
          quiet(run.id ? "The run was cut off." : "The program was not run."),
          ...errors.slice(0, 1).map(said),
        ];
      this.#stepper.reset();
    }
    this.#show();
  }

  async #press(keys) {
    const run = this.#run;
    run.isAsking = false;
    this.#stepper.passInput();
    this.#show();
    const answer = await call(`live/${run.id}`, keys);
    if (answer.httpStatus === 422) {
      showDiagnostic(answer);
      this.#hear(run, { progress: "asking", line: run.line });
    }
  }

  /** The run is asked to stop, and not cut off, so that its trace still comes. */
  #stop() {
    const run = this.#run;
    this.#stepper.reset();
    if (run.isOver) this.#show();
    else if (run.id) this.#press({ action: "stop" });
    else {
      run.request.abort();
      this.#end(run, {});
    }
    this.#page.sides.show("line");
    byId("run").focus();
  }

  #abandon() {
    this.#run?.request.abort();
    this.#run = null;
    if (this.isStepping) this.#page.sides.show("line");
    this.#stepper.reset();
    this.#page.onStep(null);
  }

  #show() {
    const run = this.#run;
    const { isAtFront, line, position, printed } = this.#stepper.show();
    const isAsking = isAtFront && run.isAsking;
    if (isAsking && !run.wasAsking) this.#page.tries.show("console");
    Object.assign(run, { wasAsking: isAsking, isAtFront });
    this.#console.show(isAtFront ? { isAsking, ending: run.ending } : { position, printed });
    this.#page.onStep(line ?? (isAsking ? run.line : null));
    const mistake = isAtFront ? run.mistake : undefined;
    if (mistake !== run.shownMistake) this.#page.onMistake((run.shownMistake = mistake));
    this.#showState(isAsking ? "Waiting for input" : isAtFront ? run.state : "Paused");
  }

  #showState(words, isStale = false) {
    if (byId("run-state").textContent !== words) byId("run-state").textContent = words;
    byId("stop").hidden = !this.#run || (this.#run.isOver && !this.isStepping);
    for (const id of ["screen", "trace-panel"]) byId(id).classList.toggle("stale", isStale);
  }
}
