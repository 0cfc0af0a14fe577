import type { CampaignServices } from "../play/core/link";
import { owns } from "../play/core/lookups";
import { LIMITS } from "../rules/terms";
import type { Campaign } from "./campaign";
import { typeInto } from "./documents/texts";
import { placeOfText } from "./scope";
import type { Session } from "./session";

export type Answers<Services extends Record<string, (...args: never) => unknown>> = {
  [Name in keyof Services]: (
    ...args: Parameters<Services[Name]>
  ) => ReturnType<Services[Name]> | Promise<ReturnType<Services[Name]>>;
};

export function writable(session: Session): Campaign {
  const campaign = session.opened();
  const frozen = campaign.frozen();
  if (frozen) throw new Error(frozen);
  return campaign;
}

export function requireGm({ host }: Session, deed: string): void {
  if (!host.viewer.value.gm) throw new Error(`Only the GM can ${deed}.`);
}

export function campaignServices(session: Session): Partial<Answers<CampaignServices>> {
  return {
    createCampaign: () => session.createCampaign(),
    rehearse: () => session.rehearse(true),
    leaveRehearsal: () => session.rehearse(false),
    typeText({ being, entry, field, before, after }) {
      const campaign = writable(session);
      const place = placeOfText(campaign, being, entry, field);
      if (!place) throw new Error("That text is no longer on the sheet.");
      if (!owns(campaign.scope, being)) throw new Error("Only an owner can change that text.");
      if (after.length > LIMITS.text && after.length > before.length) {
        throw new Error(`A text holds at most ${LIMITS.text.toLocaleString("en")} characters.`);
      }
      const { doc } = place.channel;
      doc.transact(() => typeInto(doc, place.name, place.first, before, after));
      return campaign.scope.text(being, entry, field);
    },
    storeImport({ record, entries }) {
      requireGm(session, "import into the library");
      writable(session).library.store(record, entries);
    },
    removeImport({ id }) {
      requireGm(session, "remove an import");
      writable(session).library.remove(id);
    },
    importedEntries: ({ keys }) => keys.flatMap((key) => session.scope.importedEntry(key) ?? []),
    companionLink() {
      const { documents, scope } = session.opened();
      const { id, name } = scope.viewer;
      return `${session.host.server}/companion/#${new URLSearchParams({ table: documents.key, user: id, name }).toString()}`;
    },
  };
}
