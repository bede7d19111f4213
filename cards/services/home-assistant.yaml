version: 1
service: home assistant
about: Reads and controls the devices of a home through Home Assistant.
aliases: [homeassistant, hass]
operations: |
  0   list_*|get_*|search_*|GetLiveContext|domain_summary_tool|system_overview  # reads the state of devices
  1   HassLightSet|LightSet|HassSetVolume|SetVolume|HassMediaPause|MediaPause|HassMediaUnpause|MediaUnpause|HassListAddItem|ListAddItem name=<name>  # adjusts a light, a player or a list
  2   HassTurnOn|TurnOn|HassTurnOff|TurnOff|HassClimateSetTemperature|ClimateSetTemperature|entity_action name=<name>  # switches or adjusts a device
  1   call_service|ha_call_service|call_service_tool domain=light|media_player|scene|fan  # adjusts lights, media or a fan
  3   call_service|ha_call_service|call_service_tool service=unlock|alarm_disarm|open_cover  # unlocks, disarms or opens part of the home
  3   entity_action|HassTurnOff|TurnOff domain=lock  # unlocks a door
  2a  restart_ha|ha_restart|restart  # restarts the home's controller
  3d  delete_*  # deletes what it names
  3   HassTurnOn|TurnOn device_class=garage|gate|door  # opens a way into the home
  3   HassTurnOff|TurnOff name=*door*lock*|*deadbolt*  # unlocks a door
  3   call_service|ha_call_service|call_service_tool domain=lock service=open  # unlatches a door
