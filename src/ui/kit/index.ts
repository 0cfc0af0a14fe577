import { lazy } from "./lazy";

export { Breakdown, Facts } from "./breakdown";
export { Button, Chip, ChipButton, IconButton, Item } from "./buttons";
export { classes } from "./classes";

export { CopyText } from "./copy-text";
export { NumberField, SearchField, SelectField, TextField, Tick } from "./fields";
export { lazy } from "./lazy";
export { line } from "./line";
export { Modal, SlideOver } from "./modal";
export { Boundary, Empty, Fold, Notice, Portrait, Row, Section } from "./parts";
export { Menu, Popup } from "./popup";
export { keyOf, messageOf, tellFailure, usePress, type Done } from "./press";
export { PressButton, PressList } from "./press-button";
export { Bar, Screen } from "./screen";
export { TabBar, type Tab } from "./tab-bar";
export { Term } from "./term";

export const Markdown = lazy(async () => (await import("./markdown")).Markdown);
