import { ManifestAddress, showPage } from "./page";

showPage(
  "Gambeson",
  <>
    <p class="muted">
      Sheets, fights, wounds and healing in Owlbear Rodeo. Compatible with Song of Heroic Lands.
    </p>
    <section>
      <h2>Try it now</h2>
      <p>The practice table has a skirmish ready, and needs no account.</p>
      <a class="button primary" href="/practice/">
        Open the practice table
      </a>
    </section>
    <section>
      <h2>Install it in Owlbear Rodeo</h2>
      <p>Add this address as a custom extension in your Owlbear profile, then turn it on in your room.</p>
      <ManifestAddress />
      <a class="button" href="/check/">
        Check that players can reach it
      </a>
    </section>
  </>,
);
