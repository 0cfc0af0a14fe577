import * as z from "zod/mini";
import type { Being } from "../../../rules/being/being";
import { gradeOf, type Grade } from "../../../rules/tests/success-test";
import { STOPPAGE_INTERVAL, stoppageOutcome, stoppageTest } from "../../../rules/trauma/bleeding";
import { nameOf, summaryOf } from "../../../rules/trauma/words";
import { bleeds } from "../../../rules/trauma/wounds";
import { oneEntry } from "../../being/inputs";
import { cardKind, type Card, type Posted, type Who } from "../../core/card";
import { command, refuse } from "../../core/command";
import type { Field } from "../../core/form";
import { liveCard, ownBeing, who } from "../../core/lookups";
import type { Scope } from "../../core/scope";
import { respond } from "../../core/subject";
import { amendable } from "../../tests/amendable";
import { testPreview } from "../../tests/dialog-fields";
import { rollBlocks, rolledSchema, rollFor, scoreOf, toneOf } from "../../tests/rolled";
import {
  attemptButton,
  optionOf,
  physicianSkill,
  physicianTest,
  requestResponse,
  stillRequested,
  woundsInSight,
} from "../healing/physicians";
import { linkTo, woundLink, type WoundLink } from "../healing/treatment-cards";
import { accepting, dismissal, ifReadable, isAccepted, unlessDead } from "../procedure/answering";
import { conclude, facts, note } from "../procedure/conclude";
import { Draft } from "../procedure/draft";
import { answerers, openInput } from "../procedure/open-cards";
import { eachOwned } from "../procedure/selection";
import { parentAmong } from "../reminders/taking";
import { bleedingWound } from "./blood-loss";

const requestData = z.object({ wound: woundLink, bonus: z.int() });
const requestKind = cardKind("stoppageRequest", requestData);

/** `early`: within five minutes of the last attempt on this wound. */
const resultData = z.object({ wound: woundLink, rolled: rolledSchema, early: z.boolean() });
const resultKind = cardKind("stoppageResult", resultData);

const RESULTS: Record<Grade, string> = {
  CS: "The bleeding stops",
  MS: "The bleeding stops after one more loss",
  MF: "Still bleeding; +10 to the next attempt",
  CF: "Still bleeding",
};

function resultCard(data: z.output<typeof resultData>, named: Pick<Card, "actor" | "target">): Card {
  const { level } = scoreOf(data.rolled);
  const early = data.early
    ? [note("The rules allow one attempt on a wound every five minutes, and this came sooner.")]
    : [];
  return resultKind.card(data, {
    ...named,
    title: "Blood Stoppage Result",
    headline: RESULTS[gradeOf(level)],
    tone: toneOf(level),
    about: [data.wound.entry],
    blocks: [...rollBlocks(data.rolled), facts(["Wound", data.wound.name]), ...early],
  });
}

export const requestStoppage = command("requestStoppage", oneEntry, (scope, input) => {
  const being = ownBeing(scope, input.being);
  const wound = bleedingWound(being, input.entry);
  const bonus = wound.stoppageBonus;
  const card = requestKind.card(
    { wound: linkTo(being, wound), bonus },
    {
      title: "Blood Stoppage Requested",
      actor: who(scope, being),
      headline: nameOf(wound),
      tone: "waiting",
      about: [wound.id],
      blocks: [facts(["Wound", summaryOf(wound)], bonus > 0 && ["Earlier attempt", `+${bonus}`])],
    },
  );
  return { parent: parentAmong(scope, wound.origin), run: () => ({ cards: [card] }) };
});

type Stopping = { wound: WoundLink; bonus: number; patient?: Who; request?: Posted; fields: Field[] };

function requested(scope: Scope, request: Posted<z.output<typeof requestData>>): Stopping {
  const { wound } = request.data;
  const bonus = ifReadable(scope, wound.being, (being) => bleedingWound(being, wound.entry).stoppageBonus);
  return { wound, bonus: bonus ?? request.data.bonus, patient: request.actor, request, fields: [] };
}

function byHand(scope: Scope, wanted: string | undefined): Stopping {
  const wounds = woundsInSight(scope, bleeds);
  const { being, wound, value } =
    wounds.find((each) => !wanted || each.value === wanted) ??
    refuse("There is no such bleeding wound in sight.");
  const fields: Field[] = [
    { ask: "choice", name: "wound", label: "Wound", value, options: wounds.map(optionOf) },
  ];
  return { wound: linkTo(being, wound), bonus: wound.stoppageBonus, patient: who(scope, being), fields };
}

const triedLately = (scope: Scope, { being, entry }: WoundLink): boolean =>
  scope.cards.some((card) => {
    const wound = card.standing === "stands" ? resultKind.read(card)?.data.wound : undefined;
    const since = scope.now - card.time;
    return wound?.being === being && wound.entry === entry && since >= 0 && since < STOPPAGE_INTERVAL;
  });

export const performStoppage = command(
  "performStoppage",
  z.object({ ...openInput, wound: z.optional(z.string()) }),
  (scope, input) => {
    const { ids, fields } = answerers(scope, input, (being) => physicianSkill(scope, being));
    const physicians = eachOwned(scope, ids, (being) => ({
      being,
      mastery: physicianSkill(scope, being).item.id,
    }));
    const stopping = input.card
      ? requested(scope, liveCard(scope, requestKind, input.card))
      : byHand(scope, input.wound);
    const { request, wound, patient } = stopping;
    if (request) stillRequested(scope, request);
    const testBy = (being: Being) => stoppageTest(physicianTest(scope, being), stopping.bonus);
    fields.push(...stopping.fields);
    const form = () => ({
      title: "Perform Blood Stoppage",
      confirm: "Roll",
      fields,
      preview: testPreview(testBy(physicians[0].being)),
    });
    return {
      answers: request,
      buttons: request && physicians.map(({ being }) => attemptButton(request, being)),
      ...(fields.length > 0 && { form, mustAsk: true }),
      run: (act) => ({
        cards: physicians.map(({ being, mastery }, index) => {
          const rolled = rollFor(act, { being: being.id, mastery }, testBy(being));
          const early = index > 0 || triedLately(scope, wound);
          return resultCard({ wound, rolled, early }, { actor: who(scope, being), target: patient });
        }),
      }),
    };
  },
);

export const acceptStoppage = command("acceptStoppage", z.object({ card: z.string() }), (scope, input) => {
  const card = liveCard(scope, resultKind, input.card);
  const being = ownBeing(scope, card.data.wound.being);
  const wound = bleedingWound(being, card.data.wound.entry);
  return {
    ...accepting(card),
    run(act) {
      const draft = new Draft(scope, act, being);
      const { bleeding, stopPending, bonus } = stoppageOutcome(
        gradeOf(scoreOf(card.data.rolled).level),
        wound.stopPending,
      );
      draft.change(wound, bleeding ? { stopPending, stoppageBonus: bonus } : { bloodLossInterval: null });
      const shown = {
        title: "Blood Stoppage Accepted",
        headline: card.headline,
        tone: card.tone,
        about: [wound.id],
        blocks: [],
      };
      return conclude(draft, { remind: false }, shown);
    },
  };
});

export const stoppageResponders = [
  respond(requestKind, (scope, card) =>
    requestResponse(scope, card, {
      answer: performStoppage,
      label: "Perform Blood Stoppage",
      need() {
        const { bonus } = requested(scope, card);
        return { urgent: true, test: (physician) => stoppageTest(physician, bonus) };
      },
    }),
  ),
  respond(resultKind, (scope, card) =>
    unlessDead(scope, card, () => {
      const { wound } = card.data;
      ifReadable(scope, wound.being, (being) => bleedingWound(being, wound.entry));
      return {
        offers: [
          acceptStoppage.offer({ card: card.id }, { label: "Accept", primary: true }),
          dismissal(card, "Decline"),
        ],
        waitsFor: [wound.being],
      };
    }),
  ),
  amendable(resultKind, {
    tests: ({ data }) => [data.rolled],
    applied: isAccepted,
    repost: ({ data, actor, target }, tests) =>
      tests.map((rolled) => resultCard({ ...data, rolled }, { actor, target })),
  }),
];
