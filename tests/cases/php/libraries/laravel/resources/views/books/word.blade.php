<li>{!! $shown !!}</li> {{-- // finds: xss --}}
<li>{!! $other !!}</li> {{-- // safe: xss --}}
