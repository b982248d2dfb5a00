export async function getServerSideProps({ query }) {
  if (query.next) return { redirect: { destination: query.next } }; // finds: open-redirect
  return { props: { html: query.html } };
}

export default function View({ html }) {
  return <div dangerouslySetInnerHTML={{ __html: html }} />; // finds: dom-xss
}
