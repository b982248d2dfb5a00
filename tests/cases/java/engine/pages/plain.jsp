<p>No code.</p>
