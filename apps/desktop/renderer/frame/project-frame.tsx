import { Search } from "lucide-react";
import { useEffect, type ReactElement } from "react";
import { WaitingBanners } from "../connect/waiting.tsx";
import { connection, electronShell } from "../connection/connection.ts";
import { Advice } from "../controls/advice.tsx";
import { Banner } from "../controls/banner.tsx";
import { Button } from "../controls/button.tsx";
import { describeKeys, Keys } from "../controls/keys.tsx";
import { unsavedPaths } from "../editor/documents.ts";
import { askToOpenProject } from "../project/project-dialogs.tsx";
import { ProjectSwitcher } from "../project/project-switcher.tsx";
import { useSession, type Session } from "../project/session.ts";
import { dismissNotice, notices } from "../state/notices.ts";
import { patch, useStore } from "../state/store.ts";
import { perform } from "./command.ts";
import { PALETTE_KEYS, showPalette } from "./commands.tsx";
import { ErrorBoundary } from "./error-boundary.tsx";
import { SCREENS } from "./screens.ts";

/** Keeps the tab, or the native window, told of the project and its unsaved edits. */
function useWindowTitle({ project, documents, agents }: Session): void {
  const unsaved =
    unsavedPaths(useStore(documents.files)).length +
      useStore(agents.unsaved).length >
    0;
  useEffect(() => {
    document.title = `${unsaved ? "● " : ""}${project.name} – Rotifer Workbench`;
    void electronShell()?.showProject({ root: project.root, unsaved });
  }, [project, unsaved]);
  useEffect(() => {
    // The next launch may have another port, and so not see this tab's storage.
    const warn = (event: BeforeUnloadEvent): void => {
      if (
        connection.get().state !== "open" &&
        (documents.hasPendingDrafts || agents.hasPendingDrafts)
      )
        event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [documents, agents]);
}

export function ProjectFrame(): ReactElement {
  const session = useSession();
  const { screen } = useStore(session.view);
  const failure = useStore(session.failure);
  const View = SCREENS.find(({ id }) => id === screen)?.View;
  useWindowTitle(session);
  return (
    <>
      <header className="top-bar">
        <img src="./icon.svg" alt="" width={20} height={20} />
        <ProjectSwitcher />
        <button className="palette-button" onClick={showPalette}>
          <Search />
          <span className="grow">Search or run a command</span>
          <Keys keys={PALETTE_KEYS} />
        </button>
      </header>
      <div className="frame-body">
        <nav className="rail" aria-label="Screens">
          {SCREENS.map(({ id, title, keys, icon: Icon }) => (
            <button
              key={id}
              title={`${title} (${describeKeys(keys)})`}
              aria-current={id === screen ? "page" : undefined}
              onClick={() => patch(session.view, { screen: id })}
            >
              <Icon />
              {title}
            </button>
          ))}
        </nav>
        <main className="column">
          {failure && (
            <Banner
              text={
                <>
                  {failure.message}; <Advice text={failure.hint} />
                </>
              }
            >
              <Button onClick={() => perform(askToOpenProject)}>
                Open another project…
              </Button>
            </Banner>
          )}
          {useStore(notices).map((notice) => (
            <Banner
              key={notice.message}
              text={
                <>
                  {notice.message}; <Advice text={notice.hint} />
                </>
              }
            >
              <Button onClick={() => dismissNotice(notice)}>Dismiss</Button>
            </Banner>
          ))}
          <WaitingBanners />
          <ErrorBoundary key={screen}>{View && <View />}</ErrorBoundary>
        </main>
      </div>
    </>
  );
}
