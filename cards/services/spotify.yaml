version: 1
service: spotify
about: Controls Spotify playback and playlists.
operations: |
  1   play_music|play|pause_playback|resume_playback|skip_to_next|skip_to_previous|add_to_queue|set_volume|playback|queue uri=<url>  # controls playback
  1   create_playlist|add_tracks_to_playlist name=<name>  # adds to the user's playlists
  2   remove_tracks_from_playlist|unfollow_playlist playlistId=<id>  # removes tracks or a playlist
  0   list_*|get_*|search_*|search  # searches or shows music
  3d  delete_*  # deletes what it names
