import DOMPurify from "dompurify";
import { marked } from "marked";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";

// A link must not replace the frame, and a text must not restyle it or imitate its controls.
DOMPurify.addHook("afterSanitizeAttributes", (node) => {
  if (node.tagName !== "A") return;
  node.setAttribute("target", "_blank");
  node.setAttribute("rel", "noreferrer");
});

/** These would tell a stranger's server who is reading. */
const FETCHING = ["img", "picture", "video", "audio", "source", "track"];

const SAFE = {
  USE_PROFILES: { html: true },
  FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "dialog", ...FETCHING],
  FORBID_ATTR: ["style", "class", "id", "popover", "background"],
};

export function Markdown({ text }: { text: string }): VNode {
  const html = useMemo(
    () => DOMPurify.sanitize(marked.parse(text, { async: false, breaks: true }), SAFE),
    [text],
  );
  return <div class="markdown" dangerouslySetInnerHTML={{ __html: html }} />;
}
