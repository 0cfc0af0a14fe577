import type { Being } from "../../rules/being/being";
import { note } from "./blocks";
import { attempt, command, Refusal, refuse, type Offer } from "./command";
import type { Posted } from "./card";
import { oneCard } from "./inputs";
import { ownBeing } from "./lookups";
import { isPresent } from "./present";
import { isSuperseded } from "./responses";
import type { Scope } from "./scope";
import type { Response } from "./subject";

/** Every answer to a card that asks one question takes this button. */
export const answerButton = (card: { id: string }): string => `answered:${card.id}`;

/** Taken as well when the answer is yes. */
export const acceptButton = (card: { id: string }): string => `accepted:${card.id}`;

export const accepting = (card: Posted): { buttons: string[]; answers: Posted } => ({
  buttons: [answerButton(card), acceptButton(card)],
  answers: card,
});

export const isAccepted = (card: { id: string }, scope: Scope): boolean =>
  scope.pressed(acceptButton(card)) !== undefined;

export const isSetAside = (card: { id: string }, scope: Scope): boolean =>
  scope.pressed(answerButton(card)) !== undefined && !isAccepted(card, scope);

export function standingCard(scope: Scope, id: string): Posted {
  const card = scope.card(id);
  if (card?.standing !== "stands" || isSuperseded(scope, card)) refuse("That card is no longer waiting.");
  return card;
}

/** Says no to a card, for the Being that it is about. */
export const dismissCard = command("dismissCard", oneCard, (scope, input) => {
  const card = standingCard(scope, input.card);
  ownBeing(scope, (card.target ?? card.actor)?.being ?? refuse("That card asks nothing."));
  return { buttons: [answerButton(card)], answers: card, run: () => ({}) };
});

export const dismissal = (card: Posted, label: string, tucked = false): Offer =>
  dismissCard.offer({ card: card.id }, { label, tucked });

/** A card's response until it is answered, or what has since made it dead. `live` refuses with the reason. */
export function unlessDead(scope: Scope, card: Posted, live: () => Response): Response {
  const answer = scope.pressed(answerButton(card));
  if (answer)
    return { blocks: [note(`${isAccepted(card, scope) ? "Accepted" : "Set aside"} by ${answer.by.name}.`)] };
  const response = attempt(live);
  if (response instanceof Refusal) return { blocks: [note(response.message)] };
  return { ...response, waitsFor: response.waitsFor?.filter((being) => isPresent(scope, being)) };
}

/** Runs a card's check on its Being if the reader has the sheet. Of a GM's Being, a player knows only that it exists. */
export function ifReadable<T>(scope: Scope, id: string, check: (being: Being) => T): T | undefined {
  const being = scope.being(id);
  if (!being && !scope.face(id)) refuse("That Being no longer exists.");
  if (being?.core.archived) refuse("That Being has been archived.");
  return being && check(being);
}
