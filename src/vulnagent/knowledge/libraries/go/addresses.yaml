library: The addresses of net and net/netip
language: go

aliases:
  net/netip: netip
  "{net.IPAddr,netip.Addr,netip.AddrPort}": net.IP
  net.DefaultResolver: net.Resolver

rows:
  # A parsed address is harmless as text, but it can still be one of the inner network.
  - call: [net.ParseIP, "netip.{,Must}Parse{Addr,AddrPort,Prefix}", net.ParseCIDR]
    flow: whole
    sanitises: &as-text [command-injection, argument-injection, sql-injection, xss, path-traversal, header-injection]
    returns: net.IP
  - {call: net.ParseIP, guard: {clears: *as-text}}
  - {read: "net.IP.<1>", guard: {of: self, passes: false, clears: *as-text}}
  - {call: "net.Lookup{IP,Host}", flow: whole, marks: address}
  - {call: "net.Resolver.Lookup{IP,IPAddr,NetIP,Host}", flow: whole, flow_from: 1+, marks: address}
  - {call: net.ResolveIPAddr, flow: whole, flow_from: 1, marks: address, returns: net.IP}
  - {call: "{net.IP,*}.IsPrivate", guard: {of: self, passes: false, clears: ssrf}}
  - {call: "{net.IP,*}.{IsLoopback,IsUnspecified,IsLinkLocalUnicast,IsLinkLocalMulticast,IsMulticast}", flow: none}
