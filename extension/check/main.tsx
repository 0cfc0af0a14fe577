import { signal } from "@preact/signals";
import { CircleCheck, CircleDashed, CircleX } from "lucide-preact";
import type { VNode } from "preact";
import { Button } from "../../src/ui/kit";
import { CHECKS } from "./checks";
import { ManifestAddress, showPage } from "./page";

const LOOKS = {
  waiting: { Icon: CircleDashed, tone: "muted", word: "Checking" },
  passed: { Icon: CircleCheck, tone: "good", word: "Passed" },
  failed: { Icon: CircleX, tone: "bad", word: "Failed" },
};

const results = signal<Record<string, { state: keyof typeof LOOKS; problem?: string }>>({});

function runChecks(): void {
  results.value = {};
  for (const check of CHECKS) {
    void check.run().then((problem) => {
      results.value = { ...results.value, [check.name]: { state: problem ? "failed" : "passed", problem } };
    });
  }
}

function Result({ name }: { name: string }): VNode {
  const { state = "waiting", problem } = results.value[name] ?? {};
  const { Icon, tone, word } = LOOKS[state];
  return (
    <li>
      <Icon class={tone} role="img" aria-label={word} />
      <div>
        <strong>{name}</strong>
        {problem && <p class="muted">{problem}</p>}
      </div>
    </li>
  );
}

function Report(): VNode {
  const done = Object.values(results.value);
  const finished = done.length === CHECKS.length;
  const ready = finished && done.every(({ state }) => state === "passed");
  return (
    <>
      <section>
        <h2 aria-live="polite">
          {!finished ? "Checking…" : ready ? "Ready for players" : "Players cannot join yet"}
        </h2>
        <ul>
          {CHECKS.map(({ name }) => (
            <Result key={name} name={name} />
          ))}
        </ul>
        <Button disabled={!finished} onClick={runChecks}>
          Check again
        </Button>
      </section>
      {ready && (
        <section>
          <h2>Install it in Owlbear Rodeo</h2>
          <ManifestAddress />
        </section>
      )}
      <p class="secondary">
        The checks run from this browser. To see what a player sees, open this page on a phone with Wi-Fi off.
      </p>
    </>
  );
}

runChecks();
showPage("Server check", <Report />);
