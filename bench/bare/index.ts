// The least that an extension can be: a menu entry whose popover loads the SDK and prints a line.
import OBR from "@owlbear-rodeo/sdk";

OBR.onReady(() => {
  if (!location.search.includes("background"))
    return void (document.body.innerHTML = "<output>Ready</output>");
  void OBR.contextMenu.create({
    id: "example.bare/menu",
    icons: [{ icon: "/icon.svg", label: "Bare" }],
    onClick: () =>
      void OBR.popover.open({ id: "example.bare/popover", url: "/bare/index.html", width: 340, height: 700 }),
  });
});
