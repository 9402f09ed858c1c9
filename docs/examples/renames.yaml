function: {source: greet, target: say_hello}
function: {source: '^util_(.*)$', transform: 'v2_\1'}
global variable: {source: counter, target: greetings}
