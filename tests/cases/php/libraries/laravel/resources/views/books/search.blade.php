@extends('layout')
@section('content')
    @if (strlen($words) > 0)
        <p>{{ $words }}</p> {{-- // safe: xss --}}
        <p>{!! $words !!}</p> {{-- // finds: xss --}}
    @else
        <p>@{{ words }}, or write to help@example.org</p>
    @endif
    @auth
        <p>{!! e($hint) !!}</p> {{-- // safe: xss --}}
    @endauth
    @forelse (explode(' ', $words) as $word)
        @include('books.word', ['shown' => $word])
    @empty
        <script>const hint = {{ $hint }};</script> {{-- // finds: xss --}}
    @endforelse
@endsection
