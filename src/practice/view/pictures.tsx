import type { VNode } from "preact";
import type { Picture } from "../room/seed";

type Props = { pictures: Picture[]; onChoose: (picture: Picture) => void };

export function Pictures({ pictures, onChoose }: Props): VNode {
  return (
    <div class="pictures">
      {pictures.map((picture) => (
        <button key={picture.url} type="button" onClick={() => onChoose(picture)}>
          <img src={picture.url} alt="" />
          {picture.name}
        </button>
      ))}
    </div>
  );
}
