version: 1
service: reddit
about: Reads and posts on Reddit.
operations: |
  3   create_post|submit_post|reply_to_post|reply_to_comment|edit_post|edit_comment|send_message subreddit=<name> content=<text>  # posts in public or writes to someone outside
  2   vote id=<id>  # votes on a post
  0   list_*|get_*|search_*|fetch_*|browse_*  # reads posts and comments
  3d  delete_*  # deletes what it names
