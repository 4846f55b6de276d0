// The tabs beside the board. A new one is a file in this folder and a line here. It makes its elements from the
// GameScreen, redraws in screen.onChange, and asks the server only while screen.panel is its key.

import { analysisPanel } from "./analysis.js";
import { explorerPanel } from "./explorer.js";
import { hasProver, proofPanel } from "./proof.js";
import { recordPanel } from "./record.js";
import { reviewPanel } from "./review.js";
import { hasWudaoProof, wudaoProofPanel } from "./wudao-proof.js";

/**
 * @typedef {object} Panel
 * @property {string} key its title is the message "panel.KEY"
 * @property {(screen: import("../game/screen.js").GameScreen) => HTMLElement[]} create is called once for a game's page
 * @property {(nodeView: import("../types/node.js").NodeView) => boolean} [offered] by default, always
 */

/** @type {Panel[]} */
export const panels = [
  { key: "review", create: reviewPanel },
  { key: "analysis", create: analysisPanel },
  { key: "explorer", create: explorerPanel },
  { key: "proof", create: proofPanel, offered: hasProver },
  { key: "points", create: wudaoProofPanel, offered: hasWudaoProof },
  { key: "record", create: recordPanel },
];
