import {
  afflictionCourseTest,
  afflictionRateAfter,
  afflictionReaction,
  courseOutcome,
  courseTest,
} from "../../../src/rules/trauma/course";
import { camel, rolled } from "../trauma-cases";

export const run = ({
  type,
  healingBase,
  healingRate,
  fatigue,
  courseBonus,
  weakness,
  state,
  otherLasting,
  age,
  roll,
}) => {
  if (type === "affliction") {
    const { eml, result } = rolled(afflictionCourseTest(healingBase, healingRate, courseBonus), roll);
    return { eml, result, ...afflictionReaction(afflictionRateAfter(healingRate, result), state, weakness) };
  }
  const { eml, result } = rolled(courseTest(healingBase, healingRate, fatigue), roll);
  const course = {
    kind: camel(type),
    healingRate,
    weakness,
    state,
    age,
    otherLasting: otherLasting && camel(otherLasting),
  };
  return { eml, result, ...courseOutcome(course, result) };
};
