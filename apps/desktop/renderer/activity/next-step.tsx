import { Check } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import { Button } from "../controls/button.tsx";
import { NewRivalDialog } from "../genes/gene-dialogs.tsx";
import type { SavedCase } from "../genes/save-case-dialog.tsx";
import { isCurrent } from "../project/live-ranking.ts";
import { domainOf, showDomain, showGene } from "../project/navigation.ts";
import { useSession } from "../project/session.ts";
import { useOperation } from "../project/use-operation.ts";
import { showDialog } from "../state/dialogs.ts";
import { patch, useStore } from "../state/store.ts";

function Judgement({
  domain,
  index,
}: {
  domain: string;
  index: number;
}): string {
  const ranking = useStore(useSession().ranking.state);
  const isJudged = isCurrent(ranking, domain);
  const { champion } =
    ranking.standings?.domains.find((one) => one.domain === domain) ?? {};
  const { output, isOutdated } = useOperation(
    "case.explain",
    { gene: champion ?? "", basis: "shared", index },
    { enabled: isJudged && Boolean(champion) },
  );
  if (!isJudged) return "The Arena is judging…";
  if (!champion) return `${domain} has no champion.`;
  if (!output || isOutdated) return `${champion} is the champion.`;
  return output.outcome === "passed"
    ? `${champion} is the champion, and passes it. Agents that follow ${domain} use it now.`
    : `${champion} is the champion, and fails it. A rival that passes more cases takes its place.`;
}

/** Where a saved case leads: to a rival that passes it, and to the Arena that judges. */
export function NextStep({ saved }: { saved: SavedCase }): ReactElement | null {
  const session = useSession();
  const card = useRef<HTMLDivElement>(null);
  useEffect(() => {
    card.current?.scrollIntoView({ block: "nearest" });
  }, [saved]);
  const { gene, suite, index, path } = saved;
  const domain = domainOf(session, gene);
  if (!domain) return null;

  const showCase = (): void => {
    const target = { gene, basis: suite, index };
    if (suite === "shared") showDomain(session, domain);
    else showGene(session, gene, "tests");
    patch(
      session.view,
      suite === "shared"
        ? { arenaTab: "cases", cell: target }
        : { test: target },
    );
  };
  return (
    <div
      ref={card}
      className="run-card section"
      role="group"
      aria-label="Next step"
    >
      <p className="row">
        <Check className="good" />
        <strong className="wrap">
          Saved as case {index + 1} of {path}
        </strong>
      </p>
      {suite === "shared" && (
        <p className="muted wrap" role="status">
          <Judgement domain={domain} index={index} />
        </p>
      )}
      <div className="row wrapping">
        <Button onClick={() => showDialog(<NewRivalDialog gene={gene} />)}>
          Write a rival
        </Button>
        <Button onClick={showCase}>
          {suite === "shared" ? "See the Arena" : "See the test"}
        </Button>
      </div>
    </div>
  );
}
