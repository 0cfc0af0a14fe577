import { alliesAmong, engagementFrom, threatsAmong, type Menace } from "../../../src/rules/encounter/threat";

type Other = Menace & { id: string; gap: number };

const ids = (others: Other[]) => others.map(({ id }) => id);

export const run = ({ group, others }: { group: string | null; others: Other[] }) => {
  const { threats, engagedBy, outnumberedPenalty } = engagementFrom(
    threatsAmong(others, group, ({ gap }) => gap),
  );
  return {
    allies: ids(alliesAmong(others, group)),
    threats: ids(threats),
    engagedBy: ids(engagedBy),
    outnumberedPenalty,
  };
};
