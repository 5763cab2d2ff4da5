// When the server is asked, and which of its answers still count.

import { call } from "./api.js";
import { byId } from "./dom.js";

export class Requests {
  #program;
  #onAnswer;
  #onStaleAnswer;
  #revision = 0;
  #answered = -1;
  #isPreviewing = false;
  #job = null;

  /** `program` gives the request's fields. A stale answer is for text that has since changed. */
  constructor({ program, onAnswer, onStaleAnswer }) {
    this.#program = program;
    this.#onAnswer = onAnswer;
    this.#onStaleAnswer = onStaleAnswer;
    byId("cancel").onclick = () => this.cancel();
  }

  /** The work has changed: whatever is under way is now of no use. */
  refresh() {
    this.#revision++;
    this.cancel();
    if (!this.#isPreviewing) this.#preview();
  }

  cancel() {
    this.#job?.abort();
  }

  /** Runs a job that needs the compiler. Gives its answer, or nothing if it was cancelled. */
  async start(name, fields) {
    this.cancel();
    const job = (this.#job = new AbortController());
    const body = { ...this.#program(), ...fields };
    const onProgress = (progress) => showProgress(progress, body.budget);
    showJob(true);
    onProgress({ progress: "working", trials: 0 });
    const answer = await call(name, body, { signal: job.signal, onProgress });
    if (this.#job === job) showJob(false);
    if (job.signal.aborted) return undefined;
    this.#answered = this.#revision;
    this.#onAnswer(answer);
    return answer;
  }

  // One preview at a time and no delay: the first keystroke is answered at once, and those that
  // come meanwhile share the next request.
  async #preview() {
    this.#isPreviewing = true;
    await Promise.resolve(); // Lets the editor finish its update.
    while (this.#answered < this.#revision) {
      const revision = this.#revision;
      const body = { ...this.#program(), check: false };
      const answer = body.text.trim()
        ? await call("translate", body)
        : { status: "empty", code: "" };
      if (this.#answered >= revision) continue;
      this.#answered = revision;
      (revision === this.#revision ? this.#onAnswer : this.#onStaleAnswer)(answer);
    }
    this.#isPreviewing = false;
  }
}

function showJob(isRunning) {
  const [shown, hidden] = isRunning ? ["cancel", "start"] : ["start", "cancel"];
  const hadFocus = document.activeElement === byId(hidden);
  byId("job").hidden = !isRunning;
  byId(shown).hidden = false;
  byId(hidden).hidden = true;
  if (hadFocus) byId(shown).focus();
}

function showProgress({ progress, trials }, budget) {
  const first = progress === "waiting" ? "Waiting for other jobs" : "Compiling";
  byId("progress-text").textContent = trials ? `Tried ${trials} of ${budget}` : first;
  if (trials) byId("progress").value = trials / budget;
  else byId("progress").removeAttribute("value");
}
