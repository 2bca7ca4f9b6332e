/** The viewer's two downloads: its games as a log, and the game that is showing as a web page. */
import type { ViewerScene } from "../scene";
import { download } from "../ui/download";
import { type Context, offers, type Published } from "../ui/screen";

/** Download every game of the viewer, with its comments. With no kernel, it is the open game. */
export async function downloadLog({ link }: Context, scene: Published<ViewerScene>): Promise<void> {
  const needsPython = scene.games.count > 1 || scene.unsaved_comments;
  if (!needsPython || !offers(scene, "download_log")) {
    download(scene.log);
    return;
  }
  const { file } = await link.ask({ action: "download_log" });
  if (file !== undefined) download(file);
  else if (link.isLost) download(scene.log);
}

/** Download the game that is showing as a page that needs no Python. */
export async function downloadPage({ link }: Context): Promise<void> {
  const { file } = await link.ask({ action: "download_page" });
  if (file !== undefined) download(file, "", "html");
}
