import { reaches, squareSeparation } from "../../../src/rules/encounter/distance";

export const run = ({ a, b, measurement, feetPerCell, reach }) => {
  const separation = squareSeparation(a, b, measurement, feetPerCell);
  return { ...separation, reaches: reaches(reach, separation.gap) };
};
