cunning-action: {traits: [dash_or_disengage]}
