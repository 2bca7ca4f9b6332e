/** Making sure before a game or a match is thrown away. */
import type { DealRequest, Request, TableScene } from "../scene";
import { button, h } from "../ui/dom";
import { type Context, offers, type Published } from "../ui/screen";

const LABELS = { deal: "Deal a new game", back: "Return to the viewer" };

type Leaving = DealRequest | { action: "back" };

/** Ask Python for something that ends this game, first making sure if anything would be lost. */
export function leave(context: Context, scene: Published<TableScene>, request: Leaving) {
  const { link, panel } = context;
  const { action } = request;
  const choice = (label: string, chosen: Request, style = "") => {
    const choose = () => {
      panel.close();
      link.ask(chosen);
    };
    return button(label, choose, `button ${style}`);
  };
  if (action === "deal" && scene.ends_match) {
    const warning = h("p", "", `The new settings wipe the score. ${scene.standing}.`);
    const keep = choice("Keep the match and its settings", { action: "keep_settings" }, "primary");
    panel.open("confirm", "End this match?", [warning, keep, choice("End the match", request)]);
  } else if (!scene.ending && !scene.task && offers(scene, "undo")) {
    const warning = h("p", "", "This game is not over. It will not be counted.");
    const confirm = choice(LABELS[action], request, "primary");
    panel.open("confirm", "Give up this game?", [warning, confirm], "Keep playing");
  } else {
    panel.close();
    link.ask(request);
  }
}
