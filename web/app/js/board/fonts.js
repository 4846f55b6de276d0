// What the system's fonts can draw. The app ships none of its own.

/** A kanji is one em wide in every font, and the box that stands for a missing glyph is not. */
function drawsKanji() {
  const context = document.createElement("canvas").getContext("2d");
  if (!context) {
    return false;
  }
  context.font = "100px serif";
  return Math.abs(context.measureText("歩").width - 100) < 1;
}

/** False on a system with no Japanese or Chinese font, as many Linux installations are. */
export const hasKanji = drawsKanji();
