/** Each key is a term, then its abbreviations and other forms. */
const MEANINGS: Record<string, string> = {
  "Mastery Level|ML": "How good a Being is at a skill, before anything helps or hinders.",
  "Effective Mastery Level|EML":
    "The Mastery Level after every modifier. Roll this or less on d100 to succeed.",
};

export const GLOSSARY = Object.entries(MEANINGS).map(([forms, meaning]) => {
  const [name = "", ...others] = forms.split("|");
  return { name, others, meaning };
});

const byForm = new Map(
  GLOSSARY.flatMap((entry) =>
    [entry.name, ...entry.others].map((form) => [form.toLowerCase(), entry] as const),
  ),
);

export const explain = (term: string): (typeof GLOSSARY)[number] | undefined =>
  byForm.get(term.toLowerCase());
