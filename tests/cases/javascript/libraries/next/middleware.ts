import { NextResponse } from "next/server";

export function middleware(request) {
  return NextResponse.redirect(request.nextUrl.searchParams.get("to")); // finds: open-redirect
}
