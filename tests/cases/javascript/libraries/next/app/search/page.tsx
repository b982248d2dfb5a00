import { Banner } from "@/components/banner";

export default function Page({ searchParams }) {
  return (
    <main>
      <h1>{searchParams.q}</h1> {/* // safe: dom-xss */}
      <Banner text={searchParams.q} footer="<hr>" />
    </main>
  );
}
