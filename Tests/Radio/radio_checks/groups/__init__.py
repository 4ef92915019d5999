"""The scenarios, a module for each group."""

from . import bridge, control, devices, faults, reflex, ride, route, transports

GROUPS = [module.group for module in (transports, ride, devices, control, route, reflex, bridge, faults)]
