/** @import { Lesson } from "../../js/game-module.js" */

/** @type {Lesson} */
export const lesson = {
  steps: [
    {
      title: "Cut",
      task: "A cookie scores its size. Tap a gap, and your long cutter turns to fit it. Then press Cut.",
    },
    {
      title: "Leave a gap that only you fit",
      task: "Their cutters are two cells wide. Change to your L with its button below, and turn it with Rotate. Leave a lane for your long cutter.",
    },
    {
      title: "Spoil theirs",
      task: "Your lane on the left can wait, as only you fit it. First spoil the gap that their cutters need, with your L. Rotate turns it.",
    },
  ],
  ending: {
    title: "Now design your cutters",
    text: "A full game starts with each of you drawing three cutters in secret. Slim ones are strong. If you both draw the same, neither gets it.",
  },
};
