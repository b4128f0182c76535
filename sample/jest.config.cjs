module.exports = { preset: 'cc' };
