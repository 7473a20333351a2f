"""The service on the network: Socket.IO for the rules, HTTP for the module and the board."""
