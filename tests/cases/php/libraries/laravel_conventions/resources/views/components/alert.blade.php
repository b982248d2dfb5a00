<h1>{!! $title !!}</h1> {{-- // safe: xss --}}
<p>{!! $message !!}</p> {{-- // finds: xss --}}
