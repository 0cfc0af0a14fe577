import "../sheet/sheet.css";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Found } from "../../play/being/library";
import { labelOf } from "../../rules/being/words";
import { Button, SearchField } from "../kit";
import { useTopic } from "../link/hooks";
import { line } from "../sheet/rows";

const PAGE = 40;

export const detailOf = ({ type, source, note }: Found): string =>
  line(source !== "Stock" && source, type !== "being" && labelOf(type), note);

type Props = { types: string[]; draw: (row: Found) => ComponentChildren; children?: ComponentChildren };

/** The library's entries of some types, narrowed as one types. Its children go under the search box. */
export function LibrarySearch({ types, draw, children }: Props): VNode {
  const [search, setSearch] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const found = useTopic("library", { search, types, limit });
  const bar = useRef<HTMLDivElement>(null);
  // The dialog around it takes the focus only on opening, which comes after this effect.
  useLayoutEffect(() => bar.current?.querySelector("input")?.setAttribute("autofocus", ""), []);
  const credits = new Set(found?.rows.flatMap(({ origin }) => origin?.credit || []));
  return (
    <>
      <div ref={bar} class="toolbar sticky">
        <SearchField label="Search the library" value={search} onChange={setSearch} />
      </div>
      {children}
      <ul>{found?.rows.map(draw)}</ul>
      <div class="padded stack">
        {found && found.total > limit && (
          <Button quiet onClick={() => setLimit(limit * 3)}>
            Show more of {found.total}
          </Button>
        )}
        <p class="muted" role="status">
          {found?.loading
            ? "Loading imported entries…"
            : found?.total === 0 && "The library has nothing like that."}
        </p>
        {[...credits].map((credit) => (
          <p key={credit} class="secondary">
            Imported entries: {credit}
          </p>
        ))}
      </div>
    </>
  );
}
