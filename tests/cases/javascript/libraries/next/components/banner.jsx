import { useEffect, useState } from "react";

export function Banner({ text, footer }) {
  const [note, setNote] = useState("");
  useEffect(() => setNote(decodeURIComponent(window.location.hash)), []);
  return (
    <>
      <p
        dangerouslySetInnerHTML={{ __html: text }} // finds: dom-xss
      />
      <p
        dangerouslySetInnerHTML={{ __html: footer }} // safe: dom-xss
      />
      <p
        dangerouslySetInnerHTML={{ __html: note }} // finds: dom-xss
      />
    </>
  );
}
