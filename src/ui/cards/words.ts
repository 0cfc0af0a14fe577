import type { CardView } from "../../play/log/card-view";

/** "Maud → Bandit 3". */
export const namesOf = ({ actor, target }: CardView): string =>
  [actor?.name, target?.name].filter(Boolean).join(" → ");

export const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

/** A card in one spoken sentence. */
export function sentenceOf({ actor, target, title, headline, inInbox }: CardView): string {
  const names = [actor?.name, target?.name].filter(Boolean).join(" to ");
  return [names, title, headline, inInbox && "Waiting for you"].filter(Boolean).join(". ");
}
