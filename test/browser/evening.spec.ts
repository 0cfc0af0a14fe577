import * as aftermath from "./evening/aftermath";
import * as firstRound from "./evening/first-round";
import * as inn from "./evening/inn";
import * as interruptions from "./evening/interruptions";
import * as maudAttacks from "./evening/maud-attacks";
import * as nextWeek from "./evening/next-week";
import * as secondRound from "./evening/second-round";
import * as settingUp from "./evening/setting-up";
import type { Evening } from "./evening/evening";
import { test } from "./support";

test("one game evening, and the week after", async ({ open, server, taps }) => {
  test.setTimeout(30 * 60_000);
  const room = open({ seed: "empty" });
  const evening: Evening = {
    room,
    taps,
    gm: await room.seat("gm"),
    maud: await room.seat("maud"),
    osric: await room.seat("osric", { theme: "light" }),
    wat: await room.seat("wat", { phone: true }),
    tansy: await room.seat("tansy", { phone: true, theme: "light" }),
  };
  const step = <T>(title: string, play: (evening: Evening) => Promise<T>) =>
    test.step(title, () => play(evening));

  await step("1. A room with no scene offers a campaign and the tour", settingUp.step1);
  await step("2. Each player makes a character", settingUp.step2);
  await step("3. Two people edit Tansy at once", settingUp.step3);
  await step("4. Osric shoots with no token, once he uses both hands", settingUp.step4);
  await step("5. The GM binds the party's tokens", settingUp.step5);
  await step("6. One template makes six bandits", settingUp.step6);
  await step("7. Nothing betrays the hidden crossbowman", settingUp.step7);
  await step("The GM sets a passphrase", interruptions.setPassphrase);

  await step("8. The fight starts", maudAttacks.step8);
  await step("9. It is Maud's turn, and Wat is told so", maudAttacks.step9);
  await step("10. Threats follow the tokens", maudAttacks.step10);
  await step("11. Maud attacks Bandit 3", maudAttacks.step11);
  await step("12. His block fails, and the wound is recorded", maudAttacks.step12);
  await step("13. Shock fells him", maudAttacks.step13);
  await step("14. The GM undoes the exchange, and Maud fells Bandit 4", maudAttacks.step14);
  await step("15. Osric shoots with physical dice", firstRound.step15);
  await step("16. The GM corrects the shot for cover", firstRound.step16);
  await step("17. Wat dodges from his phone", firstRound.step17);
  await step("18. The GM counterstrikes for Maud", firstRound.step18);
  await step("19. Maud bleeds", firstRound.step19);
  await step("The server is killed, and nothing is lost", () => interruptions.crash(evening, server));
  await step("20. Wat's phone locks, and the crossbowman shoots at him", async () => {
    await interruptions.step20(evening);
    await interruptions.shootWat(evening);
  });
  await step("21. The phone wakes and catches up", interruptions.step21);
  await step("22. Two answer at once, and one defence counts", interruptions.step22);
  await step("23. Maud spends a Tactical Advantage", secondRound.step23);
  await step("24. Two GM tabs make one Shock Re-Test", secondRound.step24);
  await step("25. Two bandits break, and are rallied", secondRound.step25);
  await step("26. One bandit changes sides, and one is deleted on his turn", secondRound.step26);
  await step("27. Wat takes two more wounds, and the fight ends", async () => {
    await secondRound.lastWounds(evening);
    await secondRound.step27(evening);
  });

  await step("28. Tansy narrowly fails to stop Maud's bleeding", aftermath.step28);
  await step("29. It stops after one more loss", aftermath.step29);
  await step("30. Tansy treats the wounds", aftermath.step30);
  await step("31. The GM looks over the party", aftermath.step31);

  await step("32. The party moves to the inn", inn.step32);
  await step("33. Three weeks pass, and nothing is rolled", inn.step33);
  await step("34. Wat works through his Healing Tests", inn.step34);
  await step("35. Maud beats an infection", inn.step35);
  const lastWeek = await step("36. The GM takes a backup, and everyone leaves", nextWeek.step36);

  await step("37. The GM returns on a borrowed laptop", () => nextWeek.step37(evening, lastWeek));
  await step("38. Wat's player returns on a new tablet", async () => {
    evening.wat = await nextWeek.newTablet(room);
    await nextWeek.step38(evening, evening.wat, "21 Floralis");
  });
  await step("39. Osric's laptop catches up, and rolls nothing back", nextWeek.step39);
  await step("40. Bandit 4 still lies on the road, and the backup restores", () =>
    nextWeek.step40(evening, open({ seed: "empty" }), lastWeek),
  );
});
