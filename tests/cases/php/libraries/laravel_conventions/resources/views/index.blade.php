<x-alert :message="$term" :title="'Search'" />
