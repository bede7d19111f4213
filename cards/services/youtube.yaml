version: 1
service: youtube
about: Searches YouTube, reads transcripts, and uploads videos.
operations: |
  2   upload_video|update_video|create_playlist|add_to_playlist title=<text>  # uploads or changes a video or a playlist
  3   upload_video|update_video privacyStatus=public title=<text>  # publishes the video
  3   post_comment|reply_to_comment text=<text>  # comments in public
  0   list_*|get_*|search_*|videos_get*|videos_search*|transcripts_get*|channels_get*  # reads videos, transcripts or channels
  3d  delete_*  # deletes what it names
