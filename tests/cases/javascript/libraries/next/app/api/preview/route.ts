import { NextResponse } from "next/server";

export async function GET(request: Request) {
  const { searchParams } = new URL(request.url);
  await fetch(searchParams.get("url")); // finds: ssrf
  return NextResponse.redirect(new URL("/login", request.url)); // safe: open-redirect
}

export const POST = async (request: Request, { params }) => {
  const { sum } = await request.json();
  eval(sum); // finds: code-injection
  eval((await params).name); // finds: code-injection
};
