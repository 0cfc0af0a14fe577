/** Each key is a term, then its abbreviations and other forms. */
const MEANINGS: Record<string, string> = {
  "Aim|Unaimed":
    "The body part struck at. The Zone Die may carry the blow lower; an unaimed blow can land anywhere.",
  "Amputation|Amputability":
    "A G5 edged wound may sever some locations. The victim tests Strength to keep the limb.",
  "Armour reduction|AR": "Armour that a piercing blow ignores.",
  "Armour value|Armour|Protection|Armour layers":
    "Natural protection plus every worn piece at the location. It is taken off the impact.",
  Aspect: "The kind of harm: blunt, edged, piercing or fire. Armour resists each differently.",
  "Assisted roll|Assisted":
    "One combat roll with its modifiers applied. It needs no turn or token, and the table judges the result.",
  "Attack|Atk|AML|Attack Mastery Level": "The number to roll at or under to attack with this strike mode.",
  "Aural Shock|ASHK|ASL":
    "Harm to the aura, counted in levels. While it lasts, Fate and mystical abilities are barred.",
  "Base range|Range|BR":
    "The longest direct shot. Within half of it a shot is point blank; beyond it only a volley will do.",
  Being: "Anyone or anything with a sheet: a character, a foe, an animal, a ghost.",
  "Bleeding|Bleeder|Blood loss":
    "The wound calls for a Strength test at each interval until it is stopped. Lost blood worsens shock, up to death.",
  Blind: "Only the GM sees the result, not even the roller.",
  "Block|Blk|DML|Defence Mastery Level":
    "A defence with a weapon, shield or limb. It stops the blow on a tie.",
  "Body scale": "How large a body is beside a human's. A larger one takes more impact to wound.",
  Brave: "+20 on Fear and Morale Tests for five minutes, from a critical success on either.",
  Coma: "Lasting unconsciousness. Course Tests move its rate: at 6 the Being wakes, at 0 it dies.",
  "Counterstrike|CX": "Striking back instead of defending. Both blows may land.",
  "Course Test": "A recurring test that moves the rate of an infection, extended shock, coma or affliction.",
  "Critical Failure|CF": "A failed roll that ends in 0 or 5.",
  "Critical Success|CS": "A successful roll that ends in 0 or 5.",
  "Dead|KIA": "The last shock state.",
  Dodge: "A defence rolled on the Dodge skill. It must beat the attack, since a tie lets the blow land.",
  Draw: "The pull that a bow needs. Pull is Strength ML plus the weapon skill's ML.",
  "Durability|Quality":
    "When a weapon is checked for breakage, it breaks if 3d6 beats durability plus quality.",
  "Effective impact": "What is left of a blow after armour. It sets the Injury Level.",
  "Effective Mastery Level|EML": "The Mastery Level after every modifier.",
  "Encumbrance|ENC": "The penalty for what is carried and worn.",
  Evading: "Moving to be a hard target. Direct shots take a penalty from the evader's Dodge.",
  "Extended Shock":
    "Shock that a failed re-test has made lasting. Course Tests move its rate: at 6 it ends, at 0 it kills.",
  Fate: "Points that raise a test's result after the roll, if a Fate test succeeds. Nothing is re-rolled.",
  "Fatigue|FTG|FL": "The sum of windedness, weariness and weakness. It is taken off Move and most tests.",
  Fumble: "A test of Dexterity or Legerdemain to keep hold of something.",
  "Glancing blow": "A light edged or piercing blow on rigid armour. It leaves no wound, but may cause shock.",
  Group: "A side in a fight. Those in one group are allies, and everyone else is their enemy.",
  "Healing Base|HB": "The average of Endurance and Will.",
  "Healing Rate|HR":
    "How well a wound heals, from 0 to 6, set by treatment. Healing Tests roll against Healing Base times this.",
  Health: "A summary of the worst impairment, fatigue, fear or shock. It is never spent like hit points.",
  Heft: "The Strength that a weapon needs. Each point short costs 5; a two-handed grip lowers heft by 5.",
  "Impact|Imp": "The force of a blow, before armour.",
  Impairment: "The penalty from a hurt body part on tests that use it. An unusable part makes them fail.",
  "Incapacitated|INC": "In shock and unable to act. A re-test comes at the end of each own turn.",
  Index: "A tenth of the Mastery Level, rounded down.",
  Infection: "A festering wound. No wound heals until it is beaten.",
  "Initiative|Init": "Sets the order of turns, highest first. Morale is tested on it too.",
  "Injury Level|IL|Severity|M1|S2|S3|G4|G5":
    "How bad a wound is: M1 is minor, S2 and S3 are serious, G4 and G5 are grievous.",
  "Marginal Failure|MF": "A roll over the target that does not end in 0 or 5.",
  "Marginal Success|MS": "A roll at or under the target that does not end in 0 or 5.",
  "Mastery Level|ML": "How good a Being is at something, before anything helps or hinders.",
  Morale: "The will to keep fighting. A failed test leaves a Being withdrawing, routed or catatonic.",
  Move: "Feet covered in a round, after load, fatigue and wounds.",
  "Off-hand": "Held only on the weaker side: −10 to attack and −1 impact.",
  Outnumbered: "Threatened by more than one enemy, which makes melee defences harder.",
  "Pall|The Pall|PSL|Pall Cloud":
    "A deathly influence. Its stress levels dull sight, agility and movement until Will throws them off.",
  "Point blank": "Within half the base range: a tighter spread and +2 impact.",
  "Prone|PRN": "On the ground: −20 to attack and defend in melee.",
  "Psyche Stress|PSY":
    "Harm to the mind, counted in levels: 1 is a quirk, 2 an impulse, 3 or more a disorder.",
  Reach: "How far a melee mode strikes: the body's reach plus the weapon's length.",
  Reminder: "A card that comes to the inbox when a test falls due. Nothing is rolled until it is pressed.",
  Round: "Five seconds, in which each combatant has a turn.",
  "Secondary roll|SR": "A d10 rolled beside a test, against another skill's Index.",
  "Shock Index|Shk":
    "The location's Shock Value plus the Injury Level. From 5 it calls for a Shock Test; past 10 it kills.",
  "Shock Value": "How much a blow to this location shocks.",
  "Situational modifier|Situational":
    "Whatever the table adds for the circumstances, such as cover or footing.",
  "Skill Base|SB": "Aptitude for a skill, from attributes. Practice can raise the skill to seven times this.",
  "Sleep|SLP|Asleep": "A sleeper threatens nobody.",
  "Strike mode": "One way of using a weapon, such as a cut or a thrust, with its own numbers.",
  Stumble: "A test of Agility or Acrobatics to stay upright.",
  "Stunned|Stun|STN": "The mildest shock state: tests come out one level worse.",
  "Success level|Level modifier|Success level modifier":
    "One of four steps from critical failure to critical success. A modifier moves the result by whole steps.",
  "Success Value|SV|Value Diamonds":
    "The worth of a piece of work: the skill's Index, moved by the roll. Each point over 4 is a diamond.",
  "Tactical Advantage|Tactical Advantages|TA":
    "Earned for each Victory Star after the first, and spent on impact, precision, a follow-up strike or a setup.",
  "Target|Target number|TL": "Roll this or less on d100 to succeed. It is the EML, kept between 5 and 95.",
  Template: "A Being to copy. Each duplicate of its token becomes a Being of its own.",
  "Theatre of the Mind": "Play without distances: everyone is within reach and nobody is threatened.",
  "Threat|Threats|Threatened by": "An able enemy who has you within melee reach.",
  "Unconscious|UNC": "In shock and out cold. A re-test comes after ten minutes.",
  "Victory Stars":
    "How many success levels the winner was ahead. Filled for whoever began it, hollow for the other side.",
  Volley: "A lobbed shot beyond base range. It cannot be aimed or defended against.",
  Watch: "Four hours. A week has ten days, and a month thirty.",
  "Zone Die|ZD|Spread": "Rolled to see how far a blow strays from its aim. A smaller die is more exact.",
  "Zone number|ZN|Target ZN|Hit ZN":
    "A place on the body, counted from the head down. A blow that strays past the last one misses.",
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
