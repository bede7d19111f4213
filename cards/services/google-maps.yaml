version: 1
service: google maps
about: Looks up places, routes and coordinates in Google Maps.
aliases: [googlemaps, gmaps]
operations: |
  0   maps_geocode|maps_reverse_geocode|maps_elevation|geocode|reverse_geocode|elevation address=<name>  # looks up a location
  0   maps_search_places|maps_place_details|search_places|place_details query=<text>  # finds places
  0   maps_directions|maps_distance_matrix|directions|distance_matrix|compute_routes origin=<name> destination=<name>  # works out routes
  0   list_*|get_*|search_*  # lists or shows records
