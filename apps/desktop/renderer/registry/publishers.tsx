import { countOf, formatScore } from "@rotifer/engine/presentation";
import { Users } from "lucide-react";
import type { ReactElement } from "react";
import { Button, LinkButton } from "../controls/button.tsx";
import { EmptyState } from "../controls/empty-state.tsx";
import { List } from "../controls/list.tsx";
import { perform } from "../frame/command.ts";
import { useSession } from "../project/session.ts";
import { Figure, formatDay } from "./about.tsx";
import { GENE_ROW_HEIGHT, TwoLines } from "./gene-row.tsx";
import { Pending } from "./pending.tsx";
import { goTo, showFound } from "./place.ts";
import { askToPublish } from "./publish-dialog.tsx";
import { usePlace, useRegistry, type RegistryAnswer } from "./use-registry.ts";

function useLeaderboard(): RegistryAnswer<"registry.leaderboard"> & {
  shown: string | undefined;
} {
  const answer = useRegistry("registry.leaderboard", { limit: 100 });
  return {
    ...answer,
    shown: usePlace().publisher ?? answer.output?.developers[0]?.username,
  };
}

export function Leaderboard(): ReactElement {
  const session = useSession();
  const { output, failure, shown } = useLeaderboard();
  const me = useRegistry("account.confirm", {}).output?.username;
  if (!output) return <Pending failure={failure} />;
  const { developers } = output;
  return (
    <>
      <div className="column">
        <List
          label="Leaderboard"
          items={developers}
          keyOf={({ username }) => username}
          groupOf={() => "By reputation"}
          heightOf={() => GENE_ROW_HEIGHT}
          selected={shown}
          onSelect={({ username }) => goTo(session, { publisher: username })}
          empty="Nobody has published yet."
        >
          {(one) => (
            <TwoLines
              title={`${developers.indexOf(one) + 1}. @${one.username}`}
              mark={formatScore(one.score)}
              note={`${countOf(one.genesPublished, "gene")} · ${countOf(one.totalDownloads, "download")} · ${countOf(one.arenaWins, "win")}`}
            />
          )}
        </List>
      </div>
      {me && (
        <div className="registry-foot">
          <Button onClick={() => goTo(session, { publisher: me })}>
            My genes
          </Button>
        </div>
      )}
    </>
  );
}

function Profile({ username }: { username: string }): ReactElement {
  const session = useSession();
  const { output, failure } = useRegistry("registry.profile", {
    username,
    withGenes: true,
  });
  if (!output) return <Pending failure={failure} />;
  const { reputation, createdAt, genes = [] } = output;
  return (
    <>
      <div className="screen-head">
        <h2 className="title clip">@{output.username}</h2>
        <span className="muted clip">since {formatDay(createdAt)}</span>
      </div>
      <div
        className="registry-page"
        role="group"
        aria-label="Profile"
        tabIndex={0}
      >
        {reputation && (
          <dl className="registry-figures">
            <Figure title="Reputation" value={formatScore(reputation.score)} />
            <Figure
              title="Genes"
              value={reputation.genesPublished.toLocaleString()}
            />
            <Figure
              title="Downloads"
              value={reputation.totalDownloads.toLocaleString()}
            />
            <Figure
              title="Arena wins"
              value={reputation.arenaWins.toLocaleString()}
            />
          </dl>
        )}
        {genes.length === 0 ? (
          <p className="muted">
            Nothing published yet. A gene appears here as soon as it is.
          </p>
        ) : (
          <ul className="card" aria-label="Their genes">
            {genes.map(
              ({
                id,
                name,
                version,
                domain,
                description,
                downloads,
                published,
              }) => (
                <li key={id}>
                  <div className="row">
                    <LinkButton
                      className="clip"
                      onClick={() =>
                        showFound(session, id, published ? "about" : "versions")
                      }
                    >
                      <strong>{name}</strong>
                    </LinkButton>
                    <span className="muted clip">{version}</span>
                    {!published && <span className="chip">unpublished</span>}
                    <span className="trailing small muted">
                      {countOf(downloads, "download")}
                    </span>
                  </div>
                  <p className="small muted clip">
                    {[domain, description].filter(Boolean).join(" · ")}
                  </p>
                </li>
              ),
            )}
          </ul>
        )}
      </div>
    </>
  );
}

export function PublisherPage(): ReactElement {
  const session = useSession();
  const { shown } = useLeaderboard();
  return shown === undefined ? (
    <EmptyState
      icon={Users}
      title="No publishers to show"
      text="Those who publish are ranked by their genes' results in the Arena, and by downloads."
    >
      <Button primary onClick={() => perform(() => askToPublish(session))}>
        Publish a gene…
      </Button>
    </EmptyState>
  ) : (
    <Profile username={shown} />
  );
}
