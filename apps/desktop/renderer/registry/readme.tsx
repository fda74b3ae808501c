/**
 * A stranger's Markdown as elements of our own choosing. Raw HTML stays text,
 * no image is fetched, and a link leads only to the web.
 */
import markdownIt, { type Token } from "markdown-it";
import {
  createElement,
  useMemo,
  type ReactElement,
  type ReactNode,
} from "react";
import { electronShell } from "../connection/connection.ts";
import { LinkButton } from "../controls/button.tsx";
import { copyText } from "../controls/json-view.tsx";
import { showToast } from "../state/toasts.ts";

const PLAIN_TAGS =
  /^(p|ul|ol|li|blockquote|em|strong|s|table|thead|tbody|tr|th|td)$/;
/** Emphasis can be nested without end, and elements cannot. */
const MOST_DEPTH = 40;

const parser = markdownIt({ html: false });

function Link({
  href,
  children,
}: {
  href: string;
  children: ReactNode;
}): ReactNode {
  if (!/^https?:\/\//i.test(href)) return children;
  // The desktop window opens nothing outside itself.
  const copy = (): void => {
    if (copyText(href)) showToast({ text: "Address copied", detail: href });
  };
  return electronShell() ? (
    <LinkButton title={`Copy ${href}`} onClick={copy}>
      {children}
    </LinkButton>
  ) : (
    <a
      className="link"
      href={href}
      title={href}
      target="_blank"
      rel="noopener noreferrer"
    >
      {children}
    </a>
  );
}

function enclose(token: Token, children: ReactNode[], key: number): ReactNode {
  const { tag, hidden } = token;
  if (tag === "a") {
    return (
      <Link key={key} href={String(token.attrGet("href"))}>
        {children}
      </Link>
    );
  }
  // One level for all, so that no README breaks the page's outline.
  if (/^h\d$/.test(tag)) {
    return (
      <h3 key={key} data-level={tag}>
        {children}
      </h3>
    );
  }
  if (hidden || !PLAIN_TAGS.test(tag)) return children;
  const start = tag === "ol" ? Number(token.attrGet("start") ?? 1) : undefined;
  return createElement(tag, { key, start }, children);
}

function leaf(token: Token, key: number): ReactNode {
  switch (token.type) {
    case "inline":
      return toNodes(token.children ?? []);
    case "code_inline":
      return <code key={key}>{token.content}</code>;
    case "fence":
    case "code_block":
      return <pre key={key}>{token.content}</pre>;
    case "image":
      return (
        <span key={key} className="muted">
          [image{token.content && `: ${token.content}`}]
        </span>
      );
    case "hr":
      return <hr key={key} />;
    case "hardbreak":
      return <br key={key} />;
    case "softbreak":
      return " ";
    default:
      return token.content;
  }
}

function toNodes(tokens: Token[]): ReactNode[] {
  const open: { token: Token; before: ReactNode[] }[] = [];
  let nodes: ReactNode[] = [];
  let skipped = 0;
  for (const [key, token] of tokens.entries()) {
    if (token.nesting === 0) nodes.push(leaf(token, key));
    else if (skipped > 0 || (token.nesting > 0 && open.length >= MOST_DEPTH))
      skipped += token.nesting;
    else if (token.nesting > 0) {
      open.push({ token, before: nodes });
      nodes = [];
    } else {
      const { token: opening = token, before = [] } = open.pop() ?? {};
      before.push(enclose(opening, nodes, key));
      nodes = before;
    }
  }
  return nodes;
}

export function Readme({ text }: { text: string }): ReactElement {
  const nodes = useMemo(
    () => toNodes(parser.parse(text.replace(/^\ufeff/, ""), {})),
    [text],
  );
  return (
    <article className="readme" aria-label="README">
      {nodes}
    </article>
  );
}
