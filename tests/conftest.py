pytest_plugins = ["parlorbot_sandbox.fixtures"]
